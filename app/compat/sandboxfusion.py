"""SandboxFusion's `/run_code`. As there, a field that is unknown is ignored."""

import asyncio
import math
from collections.abc import AsyncGenerator
from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, field_validator

from app.accounts.schemas import User
from app.compat.auth import CompatibleRoute, caller
from app.compat.heartbeat import HAS_BEGUN
from app.compat.programs import is_compiled, run_of
from app.core.errors import Invalid, Unavailable
from app.core.failures import about, invalid_request
from app.core.json_stream import JSONStream, json_pieces
from app.core.locale import locale_of
from app.core.parts import part_of
from app.core.shortcuts import Shortcut
from app.core.translation import translate
from app.queue.worker import RUN_FAILED
from app.runs.executions import Executor
from app.runs.limits import highest_limits, too_high
from app.runs.schemas import MAX_STDIN_BYTES, in_base64
from judge.executions.files import GivenFiles, WantedFiles
from judge.executions.model import Item, ItemCase
from judge.languages.go import AS_TESTS
from judge.languages.options import Build
from judge.model.problem import MAX_SOURCE_BYTES
from judge.model.results import Verdict
from judge.model.runs import CaseRun
from judge.model.validation import within

router = APIRouter(prefix="/sandboxfusion", route_class=CompatibleRoute, include_in_schema=False)

_OUR_NAMES = {"nodejs": "javascript", "js": "javascript", "go_test": "go"}
_DEFAULT_MEMORY_MB = 1024
_PAUSES_S = (1, 2, 4, 8, 15, 30)  # between tries, once it is too late to ask the client for another

Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class RunCode(BaseModel):
    code: Annotated[str, within(MAX_SOURCE_BYTES)]
    language: Literal["python", "cpp", "java", "c", "nodejs", "js", "go", "go_test", "rust"]
    stdin: Annotated[str, within(MAX_STDIN_BYTES)] | None = None
    run_timeout: Seconds = 10
    compile_timeout: Seconds = 10  # clients always send one, but every build has the sandbox's own
    memory_limit_MB: int | None = None  # they ask for none with -1
    files: GivenFiles | None = None
    fetch_files: WantedFiles | None = None

    @field_validator("files", mode="before")
    @classmethod
    def _without_nulls(cls, files: object) -> object:
        return (
            {path: each for path, each in files.items() if each is not None}
            if isinstance(files, dict)
            else files
        )


class _TryAgain(Unavailable):
    """Has the one status that verl retries. With any other it would score the program as wrong."""

    status = 504


@router.post("/run_code", max_body_size=2 * MAX_STDIN_BYTES)
async def run_code(given: RunCode, request: Request) -> JSONStream:
    user = await caller(request)

    async def pieces() -> AsyncGenerator[bytes, None]:
        item = _item(user, given)
        for pause_s in (*_PAUSES_S, None):
            try:
                async with part_of(request, Executor).execute_one(user, item, Build.SANDBOXFUSION) as result:
                    if result.verdict in (Verdict.JE, None):
                        raise Unavailable(result.error or RUN_FAILED, 5)
                    for piece in json_pieces(_answer(run_of(result, item.language), item.language, request)):
                        yield piece
                    return
            except Unavailable as error:
                if pause_s is None or HAS_BEGUN not in request.scope:
                    raise _TryAgain(error.message, error.retry_after_s) from error
            await asyncio.sleep(pause_s)

    return JSONStream(pieces())


SHORTCUT = Shortcut(caller, RunCode, lambda given, request, _: run_code(given, request))


@router.get("/v1/ping")
async def ping() -> str:
    return "pong"


def _item(user: User, given: RunCode) -> Item:
    highest, memory_mb = highest_limits(user), max(0, given.memory_limit_MB or 0) or _DEFAULT_MEMORY_MB
    for name, asked, most in (
        ("run_timeout", given.run_timeout, highest.time_limit_ms // 1000),
        ("memory_limit_MB", memory_mb, highest.memory_limit_mb),
    ):
        if asked > most:
            raise Invalid(invalid_request([about(name, too_high(most))]))
    return Item(
        source=given.code,
        language=_OUR_NAMES.get(given.language, given.language),
        compiler_options=(AS_TESTS,) if given.language == "go_test" else (),
        time_limit_ms=math.ceil(given.run_timeout * 1000),
        memory_limit_mb=memory_mb,
        files=given.files or {},
        fetch_files=given.fetch_files or (),
        cases=[ItemCase(input=(given.stdin or "").encode(), answer=None)],
    )


def _answer(run: CaseRun, language: str, request: Request) -> dict[str, object]:
    compiled, ran = None, None
    if run.verdict is Verdict.CE:
        compiled = _command(run.model_copy(update={"exit_code": 1}))
    else:
        compiled = _command(CaseRun(verdict=Verdict.AC, exit_code=0)) if is_compiled(language) else None
        ran = _command(run)
    return {
        "status": "Success" if run.verdict is Verdict.AC else "Failed",
        "message": translate(run.message, locale_of(request)) if run.message else "",
        "compile_result": compiled,
        "run_result": ran,
        "executor_pod_name": None,
        "files": in_base64(run.files),
    }


def _command(run: CaseRun) -> dict[str, object]:
    is_late = run.verdict is Verdict.TLE
    return {
        "status": "TimeLimitExceeded" if is_late else "Finished",
        "execution_time": run.wall_time_ms and run.wall_time_ms / 1000,
        "cpu_time": run.time_ms and run.time_ms / 1000,
        "return_code": None if is_late else run.exit_code,
        "stdout": run.stdout,
        "stderr": run.stderr,
    }
