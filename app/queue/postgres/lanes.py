"""Makes PgQueuer take turns between users. It has no notion of them, so each user's lane is an entrypoint."""

from collections import defaultdict
from collections.abc import AsyncGenerator, Awaitable, Callable
from datetime import timedelta
from typing import Any

from pgqueuer import AsyncpgDriver, Job, Queries, QueueManager
from pgqueuer.ports.repository import EntrypointExecutionParameter
from pgqueuer.types import QueueEntrypoint

from app.queue.postgres.entries import Entrypoint

_STALE_AFTER = timedelta(seconds=10)
_LOOK_FOR_STALE_EVERY = timedelta(seconds=1)
_OFFERED = (
    "SELECT DISTINCT entrypoint FROM pgqueuer WHERE status = 'queued' OR heartbeat < now() - $1::interval"
)
_UNLIMITED = EntrypointExecutionParameter(concurrency_limit=0)


class LaneManager(QueueManager):
    """Claims entries from whichever entrypoints `wanted` picks among those that have any."""

    def __init__(
        self,
        connection: Any,
        handle: Callable[[Job], Awaitable[None]],
        wanted: Callable[[set[Entrypoint]], set[Entrypoint]],
    ) -> None:
        super().__init__(Queries(AsyncpgDriver(connection)))
        self._wanted = wanted
        self.entrypoint("any")(handle)
        (self._executor,) = self.entrypoint_registry.values()

    async def consume(self, batch_size: int) -> None:
        await self.run(
            dequeue_timeout=_LOOK_FOR_STALE_EVERY,
            batch_size=batch_size,
            heartbeat_timeout=_STALE_AFTER,
            shutdown_on_listener_failure=True,
            log_aggregation_interval=timedelta(0),
        )

    async def fetch_jobs(
        self, batch_size: int, global_concurrency_limit: int | None, heartbeat_timeout: timedelta
    ) -> AsyncGenerator[Job, None]:
        while not self.shutdown.is_set():
            rows = await self.queries.driver.fetch(_OFFERED, heartbeat_timeout)
            offered = {Entrypoint.parse(str(row["entrypoint"])) for row in rows}
            # PgQueuer looks again soon while a registered entrypoint has entries that we did not want yet.
            self.entrypoint_registry = defaultdict(
                lambda: self._executor, dict.fromkeys(_names(offered), self._executor)
            )
            if not (wanted := dict.fromkeys(_names(self._wanted(offered)), _UNLIMITED)):
                return
            claimed = await self.queries.dequeue(
                batch_size, wanted, self.queue_manager_id, global_concurrency_limit, heartbeat_timeout
            )
            if not claimed:
                return
            for entry in claimed:
                yield entry


def _names(entrypoints: set[Entrypoint]) -> list[QueueEntrypoint]:
    return [QueueEntrypoint(str(each)) for each in entrypoints]
