"""Lets one server wait until every server has stored what it has received so far.

A server that listens holds a shared advisory lock, so the database can name those that are alive by their
connections' process ids. The caller announces a number, and each server answers with that number plus its id.
"""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress

from fastapi.concurrency import run_in_threadpool

from app.core.database import Database
from app.queue.hub import Hub, Topic
from app.queue.queue import CatchUp

_ANSWER_WITHIN_S = 10


class RollCall:
    def __init__(self, database: Database, hub: Hub) -> None:
        self._database, self._hub = database, hub
        self._answers: set[asyncio.Task[None]] = set()  # the event loop itself keeps only weak references
        self._serving: tuple[asyncio.AbstractEventLoop, CatchUp] | None = None
        hub.subscribe(Topic.ROLL_CALL, self._on_call)

    def answer_after(self, catch_up: CatchUp) -> None:
        """Call it on the event loop that serves requests, on which `catch_up` will run."""
        self._serving = asyncio.get_running_loop(), catch_up

    async def call(self) -> bool:
        """Returns whether every server answered in time."""
        number = secrets.randbits(30) << 32
        answers = {number + id for id in await run_in_threadpool(self._servers)}
        with suppress(TimeoutError), self._hub.listen(Topic.CAUGHT_UP, answers) as listener:
            await run_in_threadpool(self._publish, Topic.ROLL_CALL, number)
            return await asyncio.wait_for(listener.until_all(answers), _ANSWER_WITHIN_S)
        return False

    def _on_call(self, numbers: Sequence[int]) -> None:
        self._answers.add(answer := asyncio.create_task(self._answer(numbers[0])))
        answer.add_done_callback(self._answers.discard)

    async def _answer(self, number: int) -> None:
        if self._serving:  # else it has yet to receive anything
            loop, catch_up = self._serving
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(catch_up(), loop))
        await asyncio.to_thread(self._publish, Topic.CAUGHT_UP, number + self._hub.server_id)

    def _servers(self) -> Sequence[int]:
        with self._database.read() as connection:
            return self._hub.servers(connection)

    def _publish(self, topic: Topic, number: int) -> None:
        with self._database.write() as connection:
            self._hub.publish(connection, topic, [number])
