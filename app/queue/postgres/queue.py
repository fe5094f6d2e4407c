"""One node's end of the shared queue. A thread of its own keeps the connections up, and listens."""

import asyncio
import json
import threading
import time
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import cast

import anyio
import sqlalchemy as sa
import structlog
from fastapi.concurrency import run_in_threadpool

from app.core.database import Database, now
from app.core.errors import Unavailable
from app.queue.hub import ANSWERED, SERVERS_LOCK, TOPICS, WITHDRAWN, Hub, Topic
from app.queue.postgres import entries
from app.queue.postgres.consumer import HEARTBEAT_S, Consumer, database_now
from app.queue.postgres.entries import Reply
from app.queue.postgres.tables import tasks, workers
from app.queue.queue import Queue, TaskTicket, Ticket, WorkerInfo, no_worker_with
from app.queue.tasks import Answer, Task
from app.queue.worker import Worker
from judge.model.messages import msg
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_RECONNECT_S = 0.5
_SELF_TESTS_S = 30  # the longest wait for those of a worker that has just started
_SILENT_FOR = timedelta(seconds=5 * HEARTBEAT_S)

log = structlog.get_logger()


class PostgresQueue(Queue):
    def __init__(self, database: Database, hub: Hub, worker: Worker | None, *, serves_requests: bool) -> None:
        self._database, self._hub, self._worker = database, hub, worker
        self._consumer = worker and Consumer(database, hub, worker)
        self._slots, self._slots_counted_at = 0, 0.0
        duties: list[Callable[[], Awaitable[None]]] = [partial(self._listen, serves_requests)]
        if self._consumer:
            duties += [self._consumer.keep_reporting, self._consumer.consume]
        self._loop = asyncio.new_event_loop()
        self._duties = [self._loop.create_task(_keep_doing(duty)) for duty in duties]
        threading.Thread(target=self._loop.run_forever, name="postgres", daemon=True).start()

    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket | TaskTicket]) -> None:
        entries.enqueue_tickets(connection, tickets)

    async def perform(self, task: Task[Answer]) -> Answer:
        (id, languages), reply = await run_in_threadpool(self._post, task), None
        try:
            with self._hub.listen(ANSWERED, [id]) as listener:
                while (reply := await run_in_threadpool(self._reply_to, id, languages)) is None:
                    if self._hub.closed:
                        raise Unavailable(msg("shutting_down", "The server is shutting down."), 5)
                    with suppress(TimeoutError):  # to see whether any worker is left to answer
                        await asyncio.wait_for(listener.until_all({id}), _SILENT_FOR.total_seconds())
        finally:
            with anyio.CancelScope(shield=True):
                await run_in_threadpool(self._withdraw, id, is_answered=reply is not None)
        reply.raise_if_error()
        return cast(Answer, task.answer_type.model_validate_json(reply.answer or ""))

    async def slots(self) -> int:
        if not self._slots or time.monotonic() - self._slots_counted_at > HEARTBEAT_S:
            self._slots_counted_at = time.monotonic()
            self._slots = sum(worker.slots for worker in await run_in_threadpool(self.workers))
        if not self._slots:
            raise no_worker_with([DEFAULT_LANGUAGE])
        return self._slots

    def workers(self) -> list[WorkerInfo]:
        return self._workers(workers.c.seen_at > database_now() - _SILENT_FOR)

    def known_workers(self) -> list[WorkerInfo]:
        return self._workers(sa.true())

    def finish_self_tests(self, names: Collection[str] | None = None) -> None:
        if self._worker and self._consumer and self._worker.finish_self_tests(names):
            self._consumer.report_in()
        if names is not None:
            return  # work in a language that is still being tested simply waits in the queue
        deadline = time.monotonic() + _SELF_TESTS_S
        while time.monotonic() < deadline and not self._hub.closed:
            if all(each.version for worker in self.workers() for each in worker.languages):
                return
            time.sleep(_RECONNECT_S)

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

    def _running_with(self, languages: frozenset[str]) -> list[frozenset[str]]:
        """The languages of each running worker that has all of these. Raises Unavailable if none has."""
        if found := [
            worker.language_names for worker in self.workers() if languages <= worker.language_names
        ]:
            return found
        raise no_worker_with(languages)

    def _languages_for(self, task: Task[Answer]) -> frozenset[str]:
        """What to ask of the task's worker: its needs, and as much of what it prefers as any one has."""
        needed = task.needs | {task.language}
        offers = (languages.intersection(task.prefers) for languages in self._running_with(needed))
        return needed | max(offers, key=lambda offer: sum(task.prefers[name] for name in offer))

    def _post(self, task: Task[Answer]) -> tuple[int, frozenset[str]]:
        languages = self._languages_for(task)
        request = task.model_dump_json(ensure_ascii=True)  # one emoji would quadruple its memory
        with self._database.write() as connection:
            entries.close_after_large(connection, request)
            values = {"kind": type(task).__name__, "attempts": 0, "created_at": now(), "request": request}
            id: int = connection.execute(tasks.insert().returning(tasks.c.id), values).scalar_one()
            entries.enqueue_task(connection, id, task, languages)
        return id, languages

    def _reply_to(self, id: int, languages: frozenset[str]) -> Reply | None:
        with self._database.read() as connection:
            reply = connection.execute(sa.select(tasks.c.reply).where(tasks.c.id == id)).scalar_one()
            entries.close_after_large(connection, reply)
        if reply is None:
            self._running_with(languages)
        return Reply.model_validate_json(reply) if reply else None

    def _withdraw(self, id: int, is_answered: bool) -> None:
        with self._database.write() as connection:
            connection.execute(tasks.delete().where(tasks.c.id == id))
            if not is_answered:
                self._hub.publish(connection, WITHDRAWN, [id])

    async def _listen(self, serves_requests: bool) -> None:
        topics = TOPICS if serves_requests else self._hub.subscribers

        def relay(topic: Topic, _connection: object, _pid: int, _channel: str, payload: str) -> None:
            self._hub.announce(topic, json.loads(payload))

        connection = await entries.connect(self._database)
        try:
            for topic in list(topics):
                await connection.add_listener(topic.channel, partial(relay, topic))
            if serves_requests:
                self._hub.server_id = await connection.fetchval("SELECT pg_backend_pid()")
                await connection.execute("SELECT pg_advisory_lock_shared($1)", SERVERS_LOCK)
            self._hub.wake_all()  # whatever was announced while we were away is lost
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
