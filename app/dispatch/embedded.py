"""The queue of a single server on SQLite: the submissions that have no verdict yet."""

from collections.abc import Sequence

import sqlalchemy as sa

from app.database import Database, after_commit
from app.dispatch import ledger
from app.dispatch.hub import Hub, Topic
from app.dispatch.queue import Language, Queue, Ticket, WorkerInfo
from app.dispatch.tasks import Answer, Task
from app.dispatch.worker import Worker
from app.errors import Unavailable
from app.metrics import Metrics
from app.problems.catalog import Catalog
from judge.scheduler import Scheduler


class EmbeddedQueue(Queue):
    def __init__(
        self, database: Database, catalog: Catalog, hub: Hub, metrics: Metrics, scheduler: Scheduler | None
    ) -> None:
        self._hub = hub
        self._worker = Worker(database, catalog, scheduler, metrics, self._announce) if scheduler else None
        if self._worker:
            with database.read() as connection:
                self._worker.judge(ledger.unfinished(connection))

    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket], already_waiting: int) -> None:
        if worker := self._worker:
            after_commit(connection, lambda: worker.judge(tickets))

    async def perform(self, task: Task[Answer]) -> Answer:
        if self._worker is None:
            raise Unavailable("This server was started with no slots, so it runs no programs.")
        return await self._worker.perform(task)

    def workers(self) -> list[WorkerInfo]:
        return [self._worker.describe()] if self._worker else []

    def languages(self) -> list[Language]:
        return [language for worker in self.workers() for language in worker.languages]

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()

    def _announce(self, connection: sa.Connection, topic: Topic, ids: Sequence[int]) -> None:
        after_commit(connection, lambda: self._hub.announce(topic, ids))
