"""The parts of a running server, as routes and pages receive them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.database import Database
from app.dispatch.hub import Hub
from app.dispatch.queue import Queue
from app.metrics import Metrics
from app.problems.catalog import Catalog
from app.settings import Settings
from app.threads import Threads


@dataclass
class Service:
    settings: Settings
    database: Database
    catalog: Catalog
    hub: Hub
    queue: Queue
    metrics: Metrics
    admin: User  # whom the admin token stands for; no limit applies to it
    admin_token: str = field(repr=False)
    scratch: Path  # for uploads on their way in
    limits: UserLimits
    admitting: Threads = field(default_factory=lambda: Threads(1))
    hashing: Threads = field(default_factory=lambda: Threads(2))


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _service(request: Request) -> Service:
    return service_of(request)


Services = Annotated[Service, Depends(_service)]
