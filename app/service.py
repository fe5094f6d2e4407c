"""The parts of a running server, as routes and pages receive them."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, TypeVar, TypeVarTuple

import anyio
from fastapi import Depends, Request

from app.accounts.schemas import User
from app.database import Database
from app.dispatch.hub import Hub
from app.dispatch.queue import Language, Queue
from app.errors import Invalid, TooMany
from app.metrics import Metrics
from app.problems.catalog import Catalog
from app.rate_limits import RateLimits
from app.settings import Settings
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class Threads:
    """A few threads for one kind of work, so that a rush of it leaves the common ones free for pages."""

    def __init__(self, count: int) -> None:
        self._limiter = anyio.CapacityLimiter(count)

    async def run(self, function: Callable[[*Arguments], Value], *args: *Arguments) -> Value:
        return await anyio.to_thread.run_sync(function, *args, limiter=self._limiter)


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
    rate_limits: RateLimits = field(default_factory=RateLimits)
    admitting: Threads = field(default_factory=lambda: Threads(1))
    hashing: Threads = field(default_factory=lambda: Threads(2))
    judging: Threads = field(default_factory=lambda: Threads(3))
    _runs: Counter[int] = field(default_factory=Counter)

    def languages(self) -> list[Language]:
        """Python is listed even before any worker has said which version it has."""
        return self.queue.languages() or [Language(name=DEFAULT_LANGUAGE, version="", libraries=["numpy"])]

    def require_language(self, name: str) -> None:
        if name != DEFAULT_LANGUAGE and name not in (known := [each.name for each in self.languages()]):
            raise Invalid(f"Unknown language {name!r}. This judge has: {', '.join(known)}.")

    def spend_submission(self, user: User) -> None:
        if user.id != self.admin.id:
            self.rate_limits.spend(self.settings.submission_rate, "submissions and runs", str(user.id))

    @contextmanager
    def running(self, user: User) -> Iterator[None]:
        """Counts a run or a search for a counterexample against its user. For the event loop only."""
        if user.id != self.admin.id and self._runs[user.id] >= self.settings.max_runs:
            raise TooMany(f"You already have {self.settings.max_runs} runs in progress.", 1)
        self.spend_submission(user)
        self._runs[user.id] += 1
        try:
            yield
        finally:
            self._runs[user.id] -= 1


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _service(request: Request) -> Service:
    return service_of(request)


Services = Annotated[Service, Depends(_service)]
