"""The parts of a running server, such as its database. A route names those that it uses, by their types."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from app.core.database import Database
from app.core.metrics import Metrics
from app.core.settings import Settings

Part = TypeVar("Part")
Parts = dict[type, object]


def part_of(request: Request, kind: Callable[..., Part]) -> Part:
    part: Part = request.app.state.parts[kind]
    return part


def needs(kind: type) -> Any:
    """A dependency on the server's part of this type."""

    async def find(request: Request) -> object:
        return part_of(request, kind)

    return Depends(find)


DatabaseDep = Annotated[Database, needs(Database)]
MetricsDep = Annotated[Metrics, needs(Metrics)]
SettingsDep = Annotated[Settings, needs(Settings)]
