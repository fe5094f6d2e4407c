"""The parameters that the API and the pages share."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Path, Query
from pydantic import BeforeValidator

from app.accounts.auth import SignedIn
from app.core.parts import DatabaseDep, needs
from app.core.schemas import TextFilter
from app.problems import SLUG_PATTERN
from app.problems.catalog import Catalog
from app.problems.previews import Style
from app.problems.publishing import Publisher, PublishOptions
from app.problems.schemas import ProblemFilters
from app.problems.sharing import require_editor
from judge.model.problem import MAX_TIME_LIMIT_MS, Difficulty, Visibility

NewSlug = Annotated[str, Path(pattern=SLUG_PATTERN, examples=["sum-of-two"])]
TimeLimit = Annotated[int | None, Query(ge=1, le=MAX_TIME_LIMIT_MS)]
_EMPTY_IS_ANY = BeforeValidator(lambda given: given or None)  # as a form sends it


async def _filters(
    tag: TextFilter = "",
    difficulty: Annotated[Difficulty | None, _EMPTY_IS_ANY] = None,
    style: Annotated[Style | None, _EMPTY_IS_ANY] = None,
    solved: Annotated[bool | None, _EMPTY_IS_ANY] = None,
) -> ProblemFilters:
    return ProblemFilters(tag, difficulty, style, solved)


async def _options(
    dry_run: Annotated[bool, Query(description="Only verify; publish nothing.")] = False,
    overwrite: Annotated[bool, Query(description="Publish even if it undoes edits made here.")] = False,
    visibility: Annotated[Visibility | None, Query(description="In place of what the upload says.")] = None,
    listed: Annotated[bool | None, Query(description="By default it stays, or starts listed.")] = None,
) -> PublishOptions:
    return PublishOptions(dry_run=dry_run, overwrite=overwrite, listed=listed, visibility=visibility)


async def _publisher(user: SignedIn, publisher: Annotated[Publisher, needs(Publisher)]) -> Publisher:
    return replace(publisher, author=user)


def _editor(slug: str, user: SignedIn, database: DatabaseDep) -> None:
    require_editor(database, user, slug)


AS_EDITOR = Depends(_editor)
"""Admits only those who may change the problem that the path's `slug` names."""

Filters = Annotated[ProblemFilters, Depends(_filters)]
Options = Annotated[PublishOptions, Depends(_options)]
CatalogDep = Annotated[Catalog, needs(Catalog)]
Publishing = Annotated[Publisher, Depends(_publisher)]
