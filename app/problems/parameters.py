"""The parameters that the API and the pages share."""

from typing import Annotated

from fastapi import Depends, Path, Query

from app.core.parts import needs
from app.problems import SLUG_PATTERN
from app.problems.catalog import Catalog
from app.problems.publishing import Publisher, UploadOptions
from judge.model.problem import MAX_TIME_LIMIT_MS, Visibility

NewSlug = Annotated[str, Path(pattern=SLUG_PATTERN, examples=["sum-of-two"])]
TimeLimit = Annotated[int | None, Query(ge=1, le=MAX_TIME_LIMIT_MS)]


async def _options(
    dry_run: Annotated[bool, Query(description="Only verify; publish nothing.")] = False,
    overwrite: Annotated[bool, Query(description="Publish even if it undoes edits made here.")] = False,
    visibility: Annotated[Visibility | None, Query(description="In place of what the upload says.")] = None,
) -> UploadOptions:
    return UploadOptions(dry_run, overwrite, visibility)


Options = Annotated[UploadOptions, Depends(_options)]
CatalogDep = Annotated[Catalog, needs(Catalog)]
Publishing = Annotated[Publisher, needs(Publisher)]
