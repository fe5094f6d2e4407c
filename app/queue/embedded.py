"""The queue of a single server on SQLite. Its stored form is the rows that have no result yet."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from app.core.database import after_commit
from app.core.errors import Unavailable
from app.queue.queue import Queue, TaskTicket, Ticket, WorkerInfo
from app.queue.tasks import Answer, Task
from app.queue.worker import Worker
from judge.model.messages import msg


class EmbeddedQueue(Queue):
    def __init__(self, worker: Worker | None) -> None:
        self._worker = worker
        self._is_stopped = False

    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket | TaskTicket]) -> None:
        if worker := self._worker:
            after_commit(connection, lambda: worker.accept(tickets))

    async def perform(self, task: Task[Answer]) -> Answer:
        return await self._require_worker().perform(task)

    async def slots(self) -> int:
        return self._require_worker().scheduler.slots

    def workers(self) -> list[WorkerInfo]:
        return [self._worker.describe()] if self._worker else []

    def known_workers(self) -> list[WorkerInfo]:
        return self.workers()

    def finish_self_tests(self, names: Collection[str] | None = None) -> None:
        if self._worker:
            self._worker.finish_self_tests(names)

    def stop(self) -> None:
        if self._worker and not self._is_stopped:
            self._is_stopped = True
            self._worker.stop()

    def _require_worker(self) -> Worker:
        if self._worker is None:
            raise Unavailable(
                msg("no_slots", "This server was started with no slots, so it runs no programs.")
            )
        return self._worker
