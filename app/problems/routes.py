from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response

from app.accounts.auth import AS_TEACHER, SignedIn, TeacherRoute, Visitor
from app.core.bounds.long_requests import while_connected
from app.core.downloads import file_download, zip_download
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import Page, PageSize
from app.problems import paths, publishing, reading, sharing
from app.problems.catalog import no_such_problem
from app.problems.parameters import AS_EDITOR, CatalogDep, Filters, NewSlug, Options, Publishing
from app.problems.schemas import (
    AvailabilityChange,
    AvailabilityChanged,
    ProblemChange,
    ProblemDetail,
    ProblemSummary,
    ProblemView,
    Published,
    Revised,
    Search,
    SlugCursor,
)
from app.queue.parameters import QueueDep
from judge.packages import ProblemJson, read_json
from judge.sandbox.model import MIB

router = APIRouter(prefix="/problems", tags=["problems"])
paths_router = APIRouter(tags=["problems"])
admin_router = APIRouter(
    prefix="/admin/problems", tags=["admin"], route_class=TeacherRoute, dependencies=[AS_TEACHER]
)

CREATED: dict[int | str, dict[str, Any]] = {201: {"model": Published, "description": "A new problem"}}


@router.get("")
def list_problems(
    database: DatabaseDep,
    user: Visitor,
    locale: Locale,
    filters: Filters,
    q: Search = "",
    cursor: SlugCursor = "",
    limit: PageSize = 100,
) -> Page[ProblemView]:
    """A page of long problems ends before `limit`, so follow `next` until it is null."""
    return reading.list_problems(database, user, locale, q, cursor, limit, filters)


@router.get("/{slug}")
def get_problem(
    slug: str, catalog: CatalogDep, queue: QueueDep, user: Visitor, locale: Locale
) -> ProblemDetail:
    return reading.get_problem(catalog, queue, user, locale, slug)


@router.get("/{slug}/images/{name:path}", response_class=Response)
def get_image(slug: str, name: str, catalog: CatalogDep, user: Visitor) -> Response:
    """An image that the problem's Markdown names."""
    return file_download([reading.get_image(catalog, user, slug, name)], name)


@paths_router.get("/paths")
def list_paths(
    database: DatabaseDep, queue: QueueDep, user: Visitor, locale: Locale
) -> Page[paths.StudyPath]:
    """The study paths, with your progress."""
    return Page(items=paths.list_paths(database, queue, user, locale))


@paths_router.get("/papers")
def list_papers(database: DatabaseDep, _: Visitor, locale: Locale) -> Page[paths.Paper]:
    """The ready-made mock papers. `POST /mocks` with `paper` starts one."""
    return Page(items=paths.list_papers(database, locale))


@admin_router.get("")
def list_all_problems(
    database: DatabaseDep,
    user: SignedIn,
    locale: Locale,
    q: Search = "",
    cursor: SlugCursor = "",
    limit: PageSize = 100,
) -> Page[ProblemSummary]:
    """Every problem that you may change, also the unlisted and the hidden ones."""
    return reading.list_summaries(database, user, locale, q, cursor, limit, shown=reading.edited_by(user))


@admin_router.patch("", max_body_size=MIB)
def set_availability(change: AvailabilityChange, user: SignedIn, catalog: CatalogDep) -> AvailabilityChanged:
    """Makes many problems public, hidden, listed or unlisted. If one is missing, none changes."""
    sharing.require_editor(catalog.database, user, *change.slugs)
    return AvailabilityChanged(changed=catalog.set_availability(**vars(change)))


@admin_router.put("/{slug}", responses=CREATED, max_body_size=128 * MIB)
async def put_problem(
    slug: NewSlug,
    problem: ProblemJson,
    request: Request,
    publisher: Publishing,
    response: Response,
    locale: Locale,
    options: Options,
) -> Published:
    """Verifies the problem and publishes it. When verification fails, nothing changes.

    Texts, tags, limits, `reveal` and `visibility` that it does not state stay as they are.
    """
    with while_connected(request):
        published, is_new = await publisher.publish_upload(slug, partial(read_json, problem), options, locale)
    response.status_code = 201 if is_new else 200
    return published


@admin_router.get(
    "/{slug}/package",
    dependencies=[AS_EDITOR],
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
)
def get_package(slug: str, publisher: Publishing) -> Response:
    """The live version as an ICPC package, hidden cases included."""
    return zip_download(publishing.export(publisher.catalog, publisher.scratch, slug), slug)


@admin_router.patch("/{slug}", dependencies=[AS_EDITOR])
async def revise_problem(
    slug: str, change: ProblemChange, request: Request, publisher: Publishing, locale: Locale
) -> Revised:
    """Edits texts, tags, limits or `reveal`, as a new version. New limits are verified first."""
    with while_connected(request):
        done = await publisher.revise(slug, change)
    return Revised.of(slug, done.version, done.differences, locale)


@admin_router.delete("/{slug}", status_code=204, dependencies=[AS_EDITOR])
def unlist_problem(slug: str, catalog: CatalogDep) -> None:
    """Takes the problem off the list, and keeps its submissions."""
    if not catalog.set_availability([slug], listed=False):
        raise no_such_problem(slug)


@admin_router.get("/{slug}/editors", dependencies=[AS_EDITOR])
def list_editors(slug: str, database: DatabaseDep) -> Page[sharing.Editor]:
    """The teacher who made it, and those with whom it is shared."""
    return Page(items=sharing.list_editors(database, slug))


@admin_router.put("/{slug}/editors/{username}", status_code=204, dependencies=[AS_EDITOR])
def share_problem(slug: str, username: str, user: SignedIn, database: DatabaseDep) -> None:
    """Lets another teacher change the problem, and set it in exams."""
    sharing.share(database, user, slug, username)


@admin_router.delete("/{slug}/editors/{username}", status_code=204, dependencies=[AS_EDITOR])
def unshare_problem(slug: str, username: str, user: SignedIn, database: DatabaseDep) -> None:
    sharing.unshare(database, user, slug, username)
