"""Runs Judge0's submissions: at once for a client that waits, and otherwise from the store.

Each user who has submissions waiting gets a few *lanes* on this server, and a lane runs one after another.
A periodic sweep renews the lanes' claims, opens lanes for what other servers have left, and deletes what
has expired.
"""

import asyncio
import contextvars
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from typing import TypeVar, TypeVarTuple

import structlog
from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.compat.judge0.results import Ending, Result, Status, result_of
from app.compat.judge0.schemas import Submission
from app.compat.judge0.store import CLAIM, Store
from app.compat.programs import run_of, with_libraries
from app.core.errors import Conflict, Invalid, TooMany, Unavailable
from app.core.threads import Threads
from app.queue.hub import Hub, Topic
from app.queue.queue import Queue
from app.queue.worker import RUN_CANCELLED
from app.runs.executions import Executor
from app.runs.tasks import ExecutionTask
from judge.model.messages import msg
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_SWEEP_S = CLAIM.total_seconds() / 4
_WAIT_FOR_ROOM_S = 0.5
_LANES_PER_SLOT = 2
_LANES_OF_A_LEARNER = 2

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")

log = structlog.get_logger()


class Runner:
    """For the event loop only."""

    def __init__(self, store: Store, queue: Queue, executor: Executor, limits: UserLimits) -> None:
        self._store, self._queue, self._executor, self._limits = store, queue, executor, limits
        self._writers = Threads(2)
        self._lanes: Counter[int] = Counter()  # by user
        self._have_more: set[int] = set()  # users whose lanes must look again before they close
        self._claimed: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._sweep: asyncio.Task[None] | None = None
        self._swept_at = -_SWEEP_S

    async def run_now(self, user: User, given: Submission) -> str:
        """Runs a submission, and returns the token of its stored result. Cancelling it stores nothing."""
        with self._limits.running(user):
            async with await self._executor.place(user):
                result = await self._result_of(user, given)
                return await self._write(user, self._store.add_finished, user, given, result)

    async def enqueue(self, user: User, given: Sequence[Submission]) -> list[str]:
        """Stores the submissions, and returns their tokens. A service account waits for room."""
        self._limits.spend_submission(user, len(given))
        while not (tokens := await self._write(user, self._store.add, user, given)):
            if not user.is_trusted:
                cause = msg("judge0_queue_full", "Your queue is full. Let some submissions finish first.")
                raise TooMany(cause, 1)
            await asyncio.sleep(_WAIT_FOR_ROOM_S)
        self._start(self._open_lanes(user, len(tokens)))
        return tokens

    def follow(self, hub: Hub) -> None:
        """From now on, ends the waiting submissions of each user whose work an admin cancels."""
        loop = asyncio.get_running_loop()

        def on_stopped(user_ids: Sequence[int]) -> None:
            ending = Ending(status=Status.INTERNAL_ERROR, message=RUN_CANCELLED)
            loop.call_soon_threadsafe(self._start, run_in_threadpool(self._store.abandon, user_ids, ending))

        hub.subscribe(Topic.USER_STOPPED, on_stopped)

    def tick(self) -> None:
        """Call it every second or so."""
        if time.monotonic() - self._swept_at >= _SWEEP_S and (not self._sweep or self._sweep.done()):
            self._swept_at, self._sweep = time.monotonic(), self._start(self._sweep_once())

    async def _sweep_once(self) -> None:
        if self._claimed:
            await run_in_threadpool(self._store.renew, set(self._claimed))
        for user in await run_in_threadpool(self._store.users_waiting):
            self._start(self._open_lanes(user))
        await run_in_threadpool(self._store.delete_expired)

    async def _open_lanes(self, user: User, wanted: int | None = None) -> None:
        slots = await self._queue.slots()
        most = _LANES_PER_SLOT * slots if user.is_trusted else _LANES_OF_A_LEARNER
        self._have_more.add(user.id)
        for _ in range(min(wanted or most, most - self._lanes[user.id])):
            self._lanes[user.id] += 1
            self._start(self._lane(user))

    async def _lane(self, user: User) -> None:
        try:
            while True:
                self._have_more.discard(user.id)
                token = await self._write(user, self._store.claim, user)
                while token:
                    token = await self._run_stored(user, token)
                if user.id not in self._have_more:
                    return
        except Conflict:  # an admin has cancelled their work, and `follow` ends the rest
            return
        finally:
            self._lanes -= Counter([user.id])

    async def _run_stored(self, user: User, token: str) -> str | None:
        """Runs a claimed submission, and returns the next claim. Its data is loaded only in a place."""
        self._claimed.add(token)
        try:
            async with await self._executor.place(user):
                if not (given := await run_in_threadpool(self._store.load, token)):
                    return None
                try:
                    result = await self._result_of(user, given)
                except Invalid as error:  # its language has gone since it was accepted
                    result = Result(Ending(status=Status.INTERNAL_ERROR, message=error.message), {})
                return await self._write(user, self._store.finish_and_claim, user, token, result)
        finally:
            self._claimed.discard(token)

    async def _result_of(self, user: User, given: Submission) -> Result:
        if given.language != DEFAULT_LANGUAGE:
            await run_in_threadpool(self._queue.require_languages, [given.language])
        item = given.item(await with_libraries(self._queue, given.language, given.source_code.decode()))
        executed = await self._queue.perform(
            ExecutionTask(owner=user.id, language=item.language, items=[item])
        )
        run = run_of(executed.results[0], item.language)
        return await run_in_threadpool(result_of, run, given.expected_output)

    async def _write(self, user: User, change: Callable[[*Arguments], Value], *args: *Arguments) -> Value:
        return await self._writers.run_for(user.id, change, *args)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Starts work that outlasts any request. What a failure leaves undone, a later sweep takes up."""

        def ended(task: asyncio.Task[None]) -> None:
            self._tasks.discard(task)
            if not task.cancelled() and (error := task.exception()) and not isinstance(error, Unavailable):
                log.warning("Judge0 submissions are delayed", error=repr(error))

        self._tasks.add(task := asyncio.create_task(work, context=contextvars.Context()))
        task.add_done_callback(ended)
        return task
