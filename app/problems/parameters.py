"""The parameters that the API and the pages share, to publish problems."""

from typing import Annotated

from fastapi import Depends, Path, Query

from app.problems import SLUG_PATTERN
from app.problems.publishing import Publisher
from app.service import Services
from judge.problem import MAX_TIME_LIMIT_MS

NewSlug = Annotated[str, Path(pattern=SLUG_PATTERN, examples=["sum-of-two"])]
DryRun = Annotated[bool, Query(description="Only verify; publish nothing.")]
TimeLimit = Annotated[int | None, Query(ge=1, le=MAX_TIME_LIMIT_MS)]


async def _publisher(service: Services) -> Publisher:
    return Publisher(service.catalog, service.queue, service.admin.id, service.scratch)


Publishing = Annotated[Publisher, Depends(_publisher)]
