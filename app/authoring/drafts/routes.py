import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Annotated
from zipfile import ZipFile

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile

from app.accounts.auth import AS_TEACHER, SignedIn, TeacherRoute
from app.authoring.drafts import cases, programs, receiving
from app.authoring.drafts.fields import change_field, read_field
from app.authoring.drafts.parameters import AS_OWNER, DraftDep, DraftsDep, WorkbenchDep
from app.authoring.drafts.schemas import (
    CaseFolder,
    Changed,
    DraftDetail,
    DraftId,
    DraftResult,
    DraftSummary,
    FieldChange,
    FieldValue,
    NewDraft,
    NewProgram,
    PublishRequest,
    Seen,
    Trial,
)
from app.authoring.drafts.work import KIND, Work
from app.authoring.job_parameters import JobsDep
from app.authoring.jobs import Job
from app.authoring.teaching import names_in_use
from app.core.downloads import file_download, zip_download
from app.core.encoding import StatedEncoding
from app.core.errors import Conflict
from app.core.locale import Locale
from app.core.schemas import Page, raw_body
from app.core.translation import translate
from app.problems.parameters import Publishing
from app.problems.publishing import MAX_UPLOAD_BYTES
from app.problems.sharing import require_editor
from judge.model.blobs import CHUNK_BYTES
from judge.model.messages import msg
from judge.packages import limits
from judge.packages.tree import File
from judge.packages.zipping import add_file

list_router = APIRouter(
    prefix="/admin/drafts", tags=["drafts"], route_class=TeacherRoute, dependencies=[AS_TEACHER]
)
router = APIRouter(prefix="/admin/drafts", tags=["drafts"], route_class=TeacherRoute, dependencies=[AS_OWNER])

_FILES_PER_REQUEST = 200
_FILES = {"type": "array", "items": {"type": "string", "format": "binary"}, "maxItems": _FILES_PER_REQUEST}
_FORM = {"multipart/form-data": {"schema": {"type": "object", "properties": {"files": _FILES}}}}


@list_router.get("")
def list_drafts(user: SignedIn, drafts: DraftsDep, locale: Locale) -> Page[DraftSummary]:
    """Those with unpublished changes, latest first."""
    return Page(items=[DraftSummary.of(draft, locale) for draft in drafts.unpublished(user)])


@list_router.post("")
def open_draft(given: NewDraft, user: SignedIn, drafts: DraftsDep, locale: Locale) -> DraftSummary:
    """Makes a draft of a new problem, or opens the one draft of an existing problem."""
    if not given.problem:
        return DraftSummary.of(drafts.create(user, quiz=given.quiz), locale)
    require_editor(drafts.catalog.database, user, given.problem)
    return DraftSummary.of(drafts.open(given.problem), locale)


@router.get("/{id}")
def get_draft(draft: DraftDep, locale: Locale) -> DraftDetail:
    return DraftDetail.of(draft, locale)


@router.delete("/{id}", status_code=204)
def discard_draft(id: DraftId, drafts: DraftsDep, seen: Seen = None) -> None:
    """What it has published stays."""
    drafts.discard(id, seen)


@router.get("/{id}/field")
def get_field(draft: DraftDep, name: Annotated[str, Query(max_length=1024)]) -> FieldValue:
    return FieldValue(revision=draft.revision, value=read_field(draft, name))


@router.put("/{id}/field", max_body_size=4 * limits.MIB)
def put_field(id: DraftId, change: FieldChange, drafts: DraftsDep) -> FieldValue:
    """Saves one field. The answer's `value` is the `was` of the next change."""
    with drafts.editing(id) as draft:
        value = change_field(draft, change.name, change.was, change.value)
    return FieldValue(revision=draft.revision, value=value)


@router.get("/{id}/files/{path:path}", response_class=Response)
def get_file(path: str, draft: DraftDep) -> Response:
    return file_download(draft.tree.file(path).chunks(), path)


@router.put(
    "/{id}/files/{path:path}",
    max_body_size=limits.MAX_POOL_BYTES,
    openapi_extra=raw_body("application/octet-stream"),
)
async def put_file(id: DraftId, path: str, request: Request, drafts: DraftsDep, seen: Seen = None) -> Changed:
    """Stores the body as it is."""
    draft = await run_in_threadpool(receiving.receive_file, drafts, id, path, await request.body(), seen)
    return Changed(revision=draft.revision)


@router.delete("/{id}/files/{path:path}")
def remove_file(id: DraftId, path: str, drafts: DraftsDep, seen: Seen = None) -> Changed:
    """Removes a file or a folder. A mistake goes with its last program."""
    with drafts.editing(id, seen) as draft:
        programs.remove_files(draft.tree, path)
    return Changed(revision=draft.revision)


@router.post("/{id}/images", max_body_size=limits.MAX_IMAGE_BYTES, openapi_extra=raw_body("image/png"))
async def add_image(id: DraftId, request: Request, drafts: DraftsDep) -> Changed:
    draft, name = await run_in_threadpool(receiving.receive_image, drafts, id, await request.body())
    return Changed(revision=draft.revision, name=name)


@router.post("/{id}/programs")
def add_program(seen: DraftDep, given: NewProgram, drafts: DraftsDep) -> Changed:
    """Adds a program to start from."""
    taken = names_in_use(drafts.catalog, seen.slug) if seen.based_on else set()
    with drafts.editing(seen.id) as draft:
        path = programs.add_program(draft.tree, given.role, given.language, taken)
    return Changed(revision=draft.revision, name=path)


@router.post("/{id}/cases")
def add_case(id: DraftId, drafts: DraftsDep, folder: CaseFolder = "secret") -> Changed:
    """Adds an empty case."""
    with drafts.editing(id) as draft:
        case = cases.add_case(draft.tree, folder)
    return Changed(revision=draft.revision, name=case)


@router.post("/{id}/offered-cases")
def add_offered_cases(id: DraftId, drafts: DraftsDep, jobs: JobsDep, locale: Locale) -> Changed:
    """Adds the `offers` of the draft's last job, which was to verify it."""
    job = jobs.latest(KIND, id, locale)
    offers = DraftResult.model_validate(job.result).offers if job and job.result else []
    with drafts.editing(id) as draft:
        if not offers:
            raise Conflict(msg("draft_no_offers", "No cases are on offer. Verify the draft again."))
        cases.add_offered_cases(draft.tree, offers)
    return Changed(revision=draft.revision)


@router.post(
    "/{id}/case-files", max_body_size=MAX_UPLOAD_BYTES, openapi_extra={"requestBody": {"content": _FORM}}
)
async def add_case_files(
    id: DraftId,
    request: Request,
    drafts: DraftsDep,
    publisher: Publishing,
    locale: Locale,
    folder: CaseFolder = "secret",
    encoding: StatedEncoding = None,
    seen: Seen = None,
) -> Changed:
    """Adds files such as 1.in and 1.out, or zips of them. They replace files of the same names."""
    async with request.form(max_files=_FILES_PER_REQUEST, max_fields=0) as form:
        sent = {
            each.filename or "": File(each.size or 0, partial(_chunks, each))
            for _, each in form.multi_items()
            if isinstance(each, UploadFile)
        }
        draft, remarks = await run_in_threadpool(
            receiving.receive_cases, drafts, publisher.scratch, id, sent, folder, encoding, seen
        )
    return Changed(revision=draft.revision, remarks=[translate(remark, locale) for remark in remarks])


@router.delete("/{id}/cases/{case:path}")
def remove_case(id: DraftId, case: str, drafts: DraftsDep, seen: Seen = None) -> Changed:
    with drafts.editing(id, seen) as draft:
        cases.remove_case(draft.tree, case)
    return Changed(revision=draft.revision)


@router.get("/{id}/package", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
def get_draft_package(draft: DraftDep, publisher: Publishing) -> Response:
    """The draft's files as they are, valid or not."""
    file = tempfile.TemporaryFile(dir=publisher.scratch)  # noqa: SIM115
    name = draft.slug if draft.based_on else "draft"
    with ZipFile(file, "w") as archive:
        for path in sorted(draft.tree.entries):
            add_file(archive, f"{name}/{path}", draft.tree.file(path).chunks())
    file.seek(0)
    return zip_download(file, name)


@router.post("/{id}/verify", status_code=202)
async def verify_draft(id: DraftId, workbench: WorkbenchDep) -> Job:
    """The job's result lists `findings`, each with the `places` that it is about, and `offers`."""
    return await workbench.start(id, Work.verify)


@router.post("/{id}/answers", status_code=202)
async def make_answers(id: DraftId, workbench: WorkbenchDep, again: bool = False) -> Job:
    """Writes the reference's output as each missing answer or, with `again`, as every answer."""
    return await workbench.start(id, partial(Work.make_answers, again=again))


@router.post("/{id}/generate", status_code=202)
async def generate_cases(id: DraftId, workbench: WorkbenchDep) -> Job:
    """Runs the generator with a new seed. Its cases replace those of the same names."""
    return await workbench.start(id, Work.generate)


@router.post("/{id}/try", status_code=202)
async def try_draft(id: DraftId, trial: Trial, workbench: WorkbenchDep) -> Job:
    """Judges a program on the draft, and stores no submission."""
    return await workbench.start_trial(id, trial)


@router.post("/{id}/publish", status_code=202)
async def publish_draft(
    id: DraftId, wanted: PublishRequest, workbench: WorkbenchDep, seen: Seen = None
) -> Job:
    """Verifies the draft and makes it the live version. The job's result has a `version` if it did."""
    return await workbench.start_publishing(id, wanted, seen)


def _chunks(sent: UploadFile) -> Iterator[bytes]:
    position = 0
    while True:
        sent.file.seek(position)  # the reader may be in two places of a file at once
        if not (chunk := sent.file.read(CHUNK_BYTES)):
            return
        position += len(chunk)
        yield chunk
