"""A worker's side: takes jobs from PgQueuer, and says that it is alive."""

import asyncio
import json
from contextlib import suppress
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
import structlog
from pgqueuer import AsyncpgDriver, Job, Queries, QueueManager
from pgqueuer.errors import RetryRequested

from app.database import Database, now, upsert
from app.dispatch.hub import Topic
from app.dispatch.postgres import jobs
from app.dispatch.postgres.jobs import Lane, Reply
from app.dispatch.postgres.tables import tasks, workers
from app.dispatch.queue import Ticket
from app.dispatch.tasks import CounterexampleTask, Task, TrialTask, VerifyTask
from app.dispatch.worker import MAX_ATTEMPTS, Worker
from app.errors import Unavailable
from judge.problem import ProblemError

HEARTBEAT_S = 3
_STALE_AFTER = timedelta(seconds=10)
_LOOK_FOR_STALE_EVERY = timedelta(seconds=1)
# Only a job that a worker holds can take turns on its slots. These two lanes have few jobs from any one user,
# so a worker holds many of them: a handful of endless loops then keeps nobody else waiting.
_WINDOWS_HELD = {Lane.FIRST: 8, Lane.TASK: 8, Lane.MORE: 1, Lane.REJUDGE: 1}
_KEPT_FOR = timedelta(days=1)
_HEARTBEATS_PER_TIDYING = 100
_TASKS: dict[str, type[Task[Any]]] = {
    kind.__name__: kind for kind in (TrialTask, CounterexampleTask, VerifyTask)
}

log = structlog.get_logger()


class Consumer:
    def __init__(self, database: Database, worker: Worker) -> None:
        self._database, self._worker = database, worker
        self._name = worker.describe().name
        self._lanes: dict[Lane, tuple[QueueManager, asyncio.Event]] = {}
        self._work: dict[int, asyncio.Task[None]] = {}  # by job; it outlives a lost connection
        self._stopping = False
        self.report_in()

    async def consume(self, lane: Lane) -> None:
        """Returns or raises when the connection is lost."""
        connection = await jobs.connect(self._database)
        # PgQueuer returns only after its handlers, so they must let go for the lane to connect again.
        let_go = asyncio.Event()
        connection.add_termination_listener(lambda _: let_go.set())

        async def handle(job: Job) -> None:
            await _hold(self._work_on(job, lane), let_go)

        manager = QueueManager(Queries(AsyncpgDriver(connection)))
        for language in self._worker.scheduler.host.runtimes:
            manager.entrypoint(lane.entrypoint(language))(handle)
        self._lanes[lane] = manager, let_go
        try:
            if not self._stopping:
                await manager.run(
                    dequeue_timeout=_LOOK_FOR_STALE_EVERY,
                    batch_size=self._worker.window // 2,
                    max_concurrent_tasks=self._worker.window * _WINDOWS_HELD[lane],
                    heartbeat_timeout=_STALE_AFTER,
                    shutdown_on_listener_failure=True,
                    log_aggregation_interval=timedelta(0),
                )
        finally:
            del self._lanes[lane]
            connection.terminate()

    async def keep_reporting(self) -> None:
        await asyncio.to_thread(self._tidy)
        for _ in range(_HEARTBEATS_PER_TIDYING):
            await asyncio.sleep(HEARTBEAT_S)
            if not self._stopping:
                await asyncio.to_thread(self.report_in)

    async def stop(self) -> None:
        self._stopping = True
        for manager, _ in self._lanes.values():
            manager.shutdown.set()
        await asyncio.to_thread(self._worker.stop)
        for _, let_go in self._lanes.values():
            let_go.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while self._lanes:
                    await asyncio.sleep(0.01)
        with suppress(sa.exc.SQLAlchemyError):
            await asyncio.to_thread(self.report_in, timedelta(hours=-1))

    def report_in(self, shift: timedelta = timedelta(0)) -> None:
        """By the database's clock, which every node shares."""
        values = {"seen_at": database_now() + shift, "info": self._worker.describe().model_dump_json()}
        with self._database.write() as connection:
            insert = upsert(connection, workers).values(name=self._name, **values)
            connection.execute(insert.on_conflict_do_update(index_elements=["name"], set_=values))

    def _work_on(self, job: Job, lane: Lane) -> asyncio.Task[None]:
        if job.id not in self._work:
            payload = json.loads(job.payload or b"")
            work = self._perform(payload) if lane is Lane.TASK else self._judge(Ticket(*payload))
            self._work[job.id] = asyncio.create_task(work)
            self._work[job.id].add_done_callback(lambda _: self._work.pop(job.id))
        return self._work[job.id]

    async def _judge(self, ticket: Ticket) -> None:
        loop, settled = asyncio.get_running_loop(), asyncio.Event()
        self._worker.judge([ticket], lambda: loop.call_soon_threadsafe(settled.set))
        await settled.wait()

    async def _perform(self, id: int) -> None:
        row = await asyncio.to_thread(self._take, id)
        if row is None:
            return  # nobody waits for it any more
        try:
            if row.attempts > MAX_ATTEMPTS:
                raise Unavailable("The judge keeps failing on this.")
            answer = await self._worker.perform(_TASKS[row.kind].model_validate_json(row.request))
            reply = Reply(answer=answer.model_dump_json())
        except ProblemError as error:
            reply = Reply(problem_error=str(error))
        except Unavailable as error:
            reply = Reply(unavailable=error.detail)
        await asyncio.to_thread(self._reply, id, reply)

    def _take(self, id: int) -> sa.Row[Any] | None:
        with self._database.write() as connection:
            take = tasks.update().where(tasks.c.id == id, tasks.c.reply.is_(None))
            return connection.execute(take.values(attempts=tasks.c.attempts + 1).returning(tasks)).first()

    def _reply(self, id: int, reply: Reply) -> None:
        with self._database.write() as connection:
            connection.execute(tasks.update().where(tasks.c.id == id).values(reply=reply.model_dump_json()))
            jobs.announce(connection, Topic.ANSWERED, [id])

    def _tidy(self) -> None:
        with self._database.write() as connection:
            connection.execute(workers.delete().where(workers.c.seen_at < now() - _KEPT_FOR))
            connection.execute(tasks.delete().where(tasks.c.created_at < now() - _KEPT_FOR))
            connection.execute(sa.text("DELETE FROM pgqueuer_log WHERE created < now() - interval '1 hour'"))


async def _hold(work: asyncio.Task[None], let_go: asyncio.Event) -> None:
    """PgQueuer deletes a job when its handler ends in any other way, so what is not done is requeued."""
    letting_go = asyncio.create_task(let_go.wait())
    await asyncio.wait((work, letting_go), return_when=asyncio.FIRST_COMPLETED)
    letting_go.cancel()
    if not work.done():
        raise RetryRequested(reason="the worker is stopping, or has lost the database")
    if error := work.exception():
        log.error("task failed", exc_info=error)
        raise RetryRequested(timedelta(seconds=1), "the task failed")


def database_now() -> sa.ColumnElement[Any]:
    return sa.func.timezone("UTC", sa.func.now(), type_=sa.DateTime)
