"""A worker's side: takes entries from PgQueuer, and says that it is alive."""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
import structlog
from pgqueuer import Job
from pgqueuer.errors import RetryRequested

from app.core.database import Database, now, upsert
from app.core.errors import Refusal, Unavailable
from app.queue.hub import ANSWERED, WITHDRAWN, Hub
from app.queue.postgres import entries
from app.queue.postgres.entries import Entrypoint, Reply
from app.queue.postgres.lanes import LaneManager
from app.queue.postgres.tables import tasks, workers
from app.queue.queue import TaskTicket, Ticket
from app.queue.tasks import KINDS, Task
from app.queue.worker import Worker
from judge.model.messages import msg
from judge.model.problem import ProblemError

HEARTBEAT_S = 3
_CLAIMED_AT_ONCE = 2  # for each slot, like the next two
_TASKS_HELD_OF_A_USER = 8
_PARTS_HELD_OF_A_USER = 2
_MOST_TASK_ATTEMPTS = 5
_KEPT_FOR = timedelta(days=1)
_HEARTBEATS_PER_TIDYING = 100

log = structlog.get_logger()


class Consumer:
    def __init__(self, database: Database, hub: Hub, worker: Worker) -> None:
        self._database, self._hub, self._worker = database, hub, worker
        self._name = worker.describe().name
        self._manager: LaneManager | None = None
        self._let_go = asyncio.Event()
        self._work: dict[int, tuple[str, asyncio.Task[None]]] = {}  # by entry; it outlives a lost connection
        self._performing: dict[int, asyncio.Task[Any]] = {}  # by task
        self._stopping = False
        hub.subscribe(WITHDRAWN, self._withdraw)
        self.report_in()

    async def consume(self) -> None:
        """Returns or raises when the connection is lost."""
        connection = await entries.connect(self._database)
        # PgQueuer returns only after its handlers, so they must let go for us to connect again.
        self._let_go = let_go = asyncio.Event()
        connection.add_termination_listener(lambda _: let_go.set())

        async def handle(entry: Job) -> None:
            await _hold(self._work_on(entry), let_go)

        self._manager = LaneManager(connection, handle, self._wanted)
        try:
            if not self._stopping:
                await self._manager.consume(_CLAIMED_AT_ONCE * self._worker.scheduler.slots)
        finally:
            self._manager = None
            connection.terminate()

    async def keep_reporting(self) -> None:
        await asyncio.to_thread(self._tidy)
        for _ in range(_HEARTBEATS_PER_TIDYING):
            await asyncio.sleep(HEARTBEAT_S)
            if not self._stopping:
                await asyncio.to_thread(self.report_in)

    async def stop(self) -> None:
        self._stopping = True
        if self._manager:
            self._manager.shutdown.set()
        await asyncio.to_thread(self._worker.stop)
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                # A task that has just ended still has its reply to store.
                while any(work in self._performing.values() for _, work in self._work.values()):
                    await asyncio.sleep(0.01)
        self._let_go.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while self._manager:
                    await asyncio.sleep(0.01)
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(self.report_in, timedelta(hours=-1))

    def report_in(self, shift: timedelta = timedelta(0)) -> None:
        """Records that this worker is alive, by the database's clock, which every node shares."""
        values = {"seen_at": database_now() + shift, "info": self._worker.describe().model_dump_json()}
        with self._database.write() as connection:
            insert = upsert(connection, workers).values(name=self._name, **values)
            connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=values))

    def _wanted(self, offered: set[Entrypoint]) -> set[Entrypoint]:
        """Those whose languages we have, and from whose lane we hold only a few entries."""
        scheduler = self._worker.scheduler
        working = scheduler.self_tests.passed()
        held = Counter(lane for lane, _ in self._work.values())
        with_room = self._worker.with_room({each.lane for each in offered if not each.is_task})
        with_room |= {
            each.lane
            for each in offered
            if each.is_task
            and held[each.lane]
            < (_PARTS_HELD_OF_A_USER if each.is_part else _TASKS_HELD_OF_A_USER) * scheduler.slots
        }
        return {each for each in offered if each.lane in with_room and each.languages.issubset(working)}

    def _work_on(self, entry: Job) -> asyncio.Task[None]:
        if entry.id not in self._work:
            entrypoint, payload = Entrypoint.parse(entry.entrypoint), json.loads(entry.payload or b"")
            work = asyncio.create_task(
                self._perform(payload)
                if entrypoint.is_task
                else self._settle(entries.ticket_in(entrypoint, payload))
            )
            self._work[entry.id] = entrypoint.lane, work
            work.add_done_callback(lambda _: self._work.pop(entry.id))
        return self._work[entry.id][1]

    async def _settle(self, ticket: Ticket | TaskTicket) -> None:
        loop, settled = asyncio.get_running_loop(), asyncio.Event()
        self._worker.accept([ticket], lambda: loop.call_soon_threadsafe(settled.set))
        await settled.wait()

    async def _perform(self, id: int) -> None:
        work = asyncio.current_task()
        assert work is not None
        self._performing[id] = work
        try:
            if taken := await asyncio.to_thread(self._take, id):  # else nobody waits for it any more
                await asyncio.to_thread(self._store_reply, id, await self._reply_to(*taken))
        finally:
            self._performing.pop(id, None)

    async def _reply_to(self, task: Task[Any], attempts: int) -> Reply:
        try:
            if attempts > _MOST_TASK_ATTEMPTS:
                raise Unavailable(msg("task_keeps_failing", "The judge keeps failing on this."), 5)
            answer = await self._worker.perform(task)
        except (ProblemError, Refusal) as error:
            return Reply.of(error)
        return Reply(answer=answer.model_dump_json())

    def _withdraw(self, ids: Sequence[int]) -> None:
        for work in filter(None, map(self._performing.get, ids)):
            work.get_loop().call_soon_threadsafe(work.cancel)

    def _take(self, id: int) -> tuple[Task[Any], int] | None:
        """The task and its number of attempts, this one included."""
        with self._database.write() as connection:
            take = tasks.update().where(tasks.c.id == id, tasks.c.reply.is_(None))
            row = connection.execute(take.values(attempts=tasks.c.attempts + 1).returning(tasks)).first()
            entries.close_after_large(connection, row.request if row else None)
        return (KINDS[row.kind].model_validate_json(row.request), row.attempts) if row else None

    def _store_reply(self, id: int, reply: Reply) -> None:
        with self._database.write() as connection:
            entries.close_after_large(connection, reply.answer)
            connection.execute(tasks.update().where(tasks.c.id == id).values(reply=reply.model_dump_json()))
            self._hub.publish(connection, ANSWERED, [id])

    def _tidy(self) -> None:
        with self._database.write() as connection:
            connection.execute(workers.delete().where(workers.c.seen_at < now() - _KEPT_FOR))
            connection.execute(tasks.delete().where(tasks.c.created_at < now() - _KEPT_FOR))
            connection.execute(sa.text("DELETE FROM pgqueuer_log WHERE created < now() - interval '1 hour'"))


async def _hold(work: asyncio.Task[None], let_go: asyncio.Event) -> None:
    """Keeps an entry until its work is done. PgQueuer deletes it unless we ask for a retry."""
    letting_go = asyncio.create_task(let_go.wait())
    await asyncio.wait((work, letting_go), return_when=asyncio.FIRST_COMPLETED)
    letting_go.cancel()
    if not work.done():
        raise RetryRequested(reason="the worker is stopping, or has lost the database")
    if not work.cancelled() and (error := work.exception()):
        log.error("task failed", exc_info=error)
        raise RetryRequested(timedelta(seconds=1), "the task failed")


def database_now() -> sa.ColumnElement[Any]:
    return sa.func.timezone("UTC", sa.func.now(), type_=sa.DateTime)
