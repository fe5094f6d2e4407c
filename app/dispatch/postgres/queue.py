"""One node's end of the shared queue. A thread of its own keeps the connections up, and listens."""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import cast

import sqlalchemy as sa
import structlog
from fastapi.concurrency import run_in_threadpool

from app.database import Database, now
from app.dispatch.hub import Hub, Topic
from app.dispatch.postgres import jobs
from app.dispatch.postgres.consumer import HEARTBEAT_S, Consumer, database_now
from app.dispatch.postgres.jobs import Lane, Reply
from app.dispatch.postgres.tables import tasks, workers
from app.dispatch.queue import Language, Queue, Ticket, WorkerInfo
from app.dispatch.tasks import Answer, Task
from app.dispatch.worker import Worker
from app.errors import Unavailable
from app.metrics import Metrics
from app.problems.catalog import Catalog
from judge.problem import ProblemError
from judge.scheduler import Scheduler

_RECONNECT_S = 0.5
_SILENT_FOR = timedelta(seconds=5 * HEARTBEAT_S)

log = structlog.get_logger()


class PostgresQueue(Queue):
    def __init__(
        self,
        database: Database,
        catalog: Catalog,
        hub: Hub | None,
        metrics: Metrics,
        scheduler: Scheduler | None,
    ) -> None:
        """With no hub it serves no requests, and with no scheduler it judges nothing."""
        self._database, self._hub = database, hub
        self._consumer = scheduler and Consumer(
            database, Worker(database, catalog, scheduler, metrics, jobs.announce)
        )
        duties: list[Callable[[], Awaitable[None]]] = [partial(self._listen, hub)] if hub else []
        if self._consumer:
            duties += [
                self._consumer.keep_reporting,
                *(partial(self._consumer.consume, lane) for lane in Lane),
            ]
        self._loop = asyncio.new_event_loop()
        self._duties = [self._loop.create_task(_keep_doing(duty)) for duty in duties]
        threading.Thread(target=self._loop.run_forever, name="postgres", daemon=True).start()

    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket], already_waiting: int) -> None:
        jobs.enqueue_tickets(connection, tickets, already_waiting)

    async def perform(self, task: Task[Answer]) -> Answer:
        assert self._hub is not None
        id = await run_in_threadpool(self._post, task)
        try:
            with self._hub.listen(Topic.ANSWERED, [id]) as listener:
                while (reply := await run_in_threadpool(self._reply_to, id, task.language)) is None:
                    if self._hub.closed:
                        raise Unavailable("The server is shutting down.", 5)
                    with suppress(TimeoutError):  # to see whether any worker is left to answer
                        await asyncio.wait_for(listener.until_all({id}), _SILENT_FOR.total_seconds())
        finally:
            await run_in_threadpool(self._withdraw, id)
        if reply.problem_error:
            raise ProblemError(reply.problem_error)
        if reply.answer is None:
            raise Unavailable(reply.unavailable or "", 5)
        return cast(Answer, task.answer_type.model_validate_json(reply.answer))

    def workers(self) -> list[WorkerInfo]:
        return self._workers(workers.c.seen_at > database_now() - _SILENT_FOR)

    def languages(self) -> list[Language]:
        known = self._workers(sa.true())
        return list({language.name: language for worker in known for language in worker.languages}.values())

    def stop(self) -> None:
        async def wind_down() -> None:
            if self._consumer:
                await self._consumer.stop()
            for duty in self._duties:
                duty.cancel()
            await asyncio.wait(self._duties, timeout=1)

        if self._duties:
            asyncio.run_coroutine_threadsafe(wind_down(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._duties = []

    def _workers(self, condition: sa.ColumnElement[bool]) -> list[WorkerInfo]:
        with self._database.read() as connection:
            found = connection.scalars(sa.select(workers.c.info).where(condition).order_by(workers.c.name))
            return [WorkerInfo.model_validate_json(info) for info in found]

    def _require_worker(self, language: str) -> None:
        if not any(each.name == language for worker in self.workers() for each in worker.languages):
            raise Unavailable(f"No worker for {language} is running. Start one with `emberjudge worker`.", 5)

    def _post(self, task: Task[Answer]) -> int:
        self._require_worker(task.language)
        with self._database.write() as connection:
            values = {
                "kind": type(task).__name__,
                "attempts": 0,
                "created_at": now(),
                "request": task.model_dump_json(),
            }
            id: int = connection.execute(tasks.insert().returning(tasks.c.id), values).scalar_one()
            jobs.enqueue_task(connection, id, task.language)
        return id

    def _reply_to(self, id: int, language: str) -> Reply | None:
        with self._database.read() as connection:
            reply = connection.execute(sa.select(tasks.c.reply).where(tasks.c.id == id)).scalar_one()
        if reply is None:
            self._require_worker(language)
        return Reply.model_validate_json(reply) if reply else None

    def _withdraw(self, id: int) -> None:
        with self._database.write() as connection:
            connection.execute(tasks.delete().where(tasks.c.id == id))

    async def _listen(self, hub: Hub) -> None:
        def relay(_connection: object, _pid: int, _channel: str, payload: str) -> None:
            topic, ids = json.loads(payload)
            hub.announce(Topic(topic), ids)

        connection = await jobs.connect(self._database)
        try:
            await connection.add_listener(jobs.CHANNEL, relay)
            hub.wake_all()  # whatever was announced while we were away is lost
            while True:
                await asyncio.sleep(1)
                await connection.execute("SELECT 1", timeout=5)  # a listener alone never notices a dead link
        finally:
            connection.terminate()


async def _keep_doing(duty: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await duty()
        except Exception as error:
            log.warning("lost the database; reconnecting", error=repr(error))
        await asyncio.sleep(_RECONNECT_S)
