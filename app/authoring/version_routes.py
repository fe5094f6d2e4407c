from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.accounts.auth import AS_TEACHER, TeacherRoute
from app.authoring import versions
from app.authoring.versions import VersionDetail, VersionSummary
from app.core.downloads import file_download, zip_download
from app.core.errors import NotFound
from app.core.locale import Locale
from app.core.schemas import PAGE_SIZE, IdCursor, Page, PageSize
from app.problems.catalog import Version
from app.problems.parameters import AS_EDITOR, CatalogDep, Publishing
from app.problems.publishing import export
from app.problems.schemas import Revised
from judge.model.messages import msg

router = APIRouter(
    prefix="/admin/problems/{slug}/versions",
    tags=["admin"],
    route_class=TeacherRoute,
    dependencies=[AS_TEACHER, AS_EDITOR],
)


@router.get("")
def list_versions(
    slug: str, catalog: CatalogDep, cursor: IdCursor = None, limit: PageSize = PAGE_SIZE
) -> Page[VersionSummary]:
    """The latest first."""
    return versions.list_versions(catalog, slug, cursor, limit)


@router.get("/{number}")
def get_version(slug: str, number: int, catalog: CatalogDep, locale: Locale) -> VersionDetail:
    return versions.get_version(catalog, Version(slug, number), locale)


@router.get(
    "/{number}/package", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def get_version_package(slug: str, number: int, publisher: Publishing) -> Response:
    problem = versions.problem_at(publisher.catalog, Version(slug, number))
    return zip_download(export(publisher.catalog, publisher.scratch, slug, problem), f"{slug}-{number}")


@router.get("/{number}/images/{name:path}", response_class=Response)
def get_version_image(slug: str, number: int, name: str, catalog: CatalogDep) -> Response:
    if not (image := versions.problem_at(catalog, Version(slug, number)).images.get(name)):
        raise NotFound(
            msg("image_missing", "The problem {slug} has no image {name!r}.", slug=slug, name=name)
        )
    return file_download(catalog.store.chunks(image), name)


@router.post("/{number}/restore")
async def restore_version(
    slug: str,
    number: int,
    publisher: Publishing,
    locale: Locale,
    based_on: Annotated[int | None, Query(ge=1, description="The live version that you saw.")] = None,
) -> Revised:
    """Publishes it again as a new version. Nothing becomes more public than it is now."""
    done = await versions.restore(publisher, Version(slug, number), based_on)
    return Revised.of(slug, done.version, done.differences, locale)
