"""Judge0's routes that describe the server. Clients call them first, and validate every field."""

from importlib.metadata import version

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse

from app.compat.auth import caller
from app.compat.judge0.languages import VERSION, no_language, offered
from app.compat.judge0.results import Status
from app.compat.judge0.routes import Judge0Route
from app.compat.judge0.schemas import MAX_BATCH, MAX_EXTRA_TIME_S, Options, most_for
from app.compat.judge0.store import Store
from app.compat.judge0.zips import MAX_UNPACKED_BYTES
from app.core.errors import NotFound
from app.core.parts import SettingsDep, part_of
from app.queue.parameters import QueueDep
from app.queue.queue import Language
from judge.executions.model import OUTPUT_BYTES
from judge.languages import language_named
from judge.sandbox.model import MAX_THREADS

router = APIRouter(prefix="/judge0", route_class=Judge0Route, include_in_schema=False)

Document = dict[str, object]


@router.get("/languages")
@router.get("/languages/")
@router.get("/languages/all")
def list_languages(queue: QueueDep) -> list[Document]:
    return [_language(id, language) for id, language in offered(queue).items()]


@router.get("/languages/{id}")
def get_language(id: int, queue: QueueDep) -> Document:
    if not (language := offered(queue).get(id)):
        raise NotFound(no_language(id))
    commands = {"compile_cmd": None, "run_cmd": None}
    return _language(id, language) | commands | {"source_file": language_named(language.name).entry}


@router.get("/statuses")
async def list_statuses() -> list[Document]:
    return [status.view() for status in Status]


@router.get("/about")
async def about(request: Request) -> Document:
    home = str(request.base_url)
    return {"version": VERSION, "homepage": home, "source_code": "", "maintainer": _product()}


@router.get("/version", response_class=PlainTextResponse)
async def get_version() -> str:
    return VERSION


@router.get("/isolate", response_class=PlainTextResponse)
async def get_sandbox() -> str:
    return f"{_product()} has its own sandbox, and does not use isolate."


@router.get("/license", response_class=PlainTextResponse)
async def get_license() -> str:
    return f"{_product()} is under the MIT license."


@router.post("/authenticate")
async def authenticate() -> Response:
    return Response()


@router.get("/config_info")
async def get_configuration(request: Request, settings: SettingsDep) -> Document:
    """The defaults, and the limits that hold for the caller."""
    most = most_for(await caller(request))
    defaults = {name: value for name, value in vars(Options(language_id=0)).items() if value is not None}
    del defaults["language_id"]
    return {
        **defaults,
        **{f"max_{name}": value for name, value in most.items()},
        "max_cpu_extra_time": MAX_EXTRA_TIME_S,
        "max_stack_limit": most["memory_limit"],
        "max_max_processes_and_or_threads": MAX_THREADS,
        "max_max_file_size": OUTPUT_BYTES // 1024,
        "max_number_of_runs": 1,
        "max_extract_size": MAX_UNPACKED_BYTES // 1024,
        "max_queue_size": settings.max_pending,
        "max_submission_batch_size": MAX_BATCH,
        "submission_cache_duration": 0,
        "submission_keep_duration": settings.judge0_keep_s,
        "enable_wait_result": True,
        "enable_batched_submissions": True,
        "enable_submission_delete": True,
        "enable_compiler_options": True,
        "allowed_languages_for_compile_options": [],
        "enable_command_line_arguments": True,
        "enable_additional_files": True,
        "enable_callbacks": False,
        "callbacks_max_tries": 0,
        "callbacks_timeout": 0,
        "allow_enable_network": False,
        "allow_enable_per_process_and_thread_time_limit": True,
        "allow_enable_per_process_and_thread_memory_limit": True,
        "maintenance_mode": False,
        "use_docs_as_homepage": False,
    }


@router.get("/workers")
async def list_workers(request: Request, queue: QueueDep) -> list[Document]:
    """Our slots as their workers. The queue's size is the number of the caller's unfinished submissions."""
    workers = await run_in_threadpool(queue.workers)
    size = await run_in_threadpool(part_of(request, Store).count_unfinished, await caller(request))
    slots, busy = sum(each.slots for each in workers), sum(each.busy_slots for each in workers)
    counts = {"available": slots, "idle": slots - busy, "working": busy, "paused": 0, "failed": 0}
    return [{"queue": VERSION, "size": size, **counts}]


def _language(id: int, language: Language) -> Document:
    name = f"{language.title} ({language.version})" if language.version else language.title
    return {"id": id, "name": name, "is_archived": False}


def _product() -> str:
    return f"emberjudge {version('emberjudge')}"
