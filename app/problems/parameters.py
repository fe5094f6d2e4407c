"""The parameters that the API and the pages share."""

from typing import Annotated

from fastapi import Path, Query

from app.core.parts import needs
from app.problems import SLUG_PATTERN
from app.problems.catalog import Catalog
from app.problems.publishing import Publisher
from judge.model.problem import MAX_TIME_LIMIT_MS

NewSlug = Annotated[str, Path(pattern=SLUG_PATTERN, examples=["sum-of-two"])]
DryRun = Annotated[bool, Query(description="Only verify; publish nothing.")]
TimeLimit = Annotated[int | None, Query(ge=1, le=MAX_TIME_LIMIT_MS)]


CatalogDep = Annotated[Catalog, needs(Catalog)]
Publishing = Annotated[Publisher, needs(Publisher)]
