"""Executes programs that have no problem, for any API: in order, and in bounded memory.

Items go to the queue in *chunks*, each of one language. A chunk needs one of its user's few *permits*, and
waits for it however long that takes. A chunk with much output keeps its permit until the output has been
taken, so nothing is run faster than its client reads.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, nullcontext
from functools import cache, partial
from weakref import WeakValueDictionary

import anyio
from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.errors import Conflict, Invalid, Refusal
from app.queue.queue import Queue
from app.runs.limits import highest_limits
from app.runs.tasks import ExecutionTask
from judge.executions.model import Execution, Item
from judge.languages.options import Build
from judge.languages.python import libraries_in
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_PERMITS_PER_SLOT = 8  # enough to keep a slot busy while results are gathered and sent
_CHUNKS_PER_SLOT = 3  # of one request at a time
_PERMITS_OF_A_LEARNER = 2
_CHUNK_RUNS = 128  # a trip through the queue on PostgreSQL costs as much as ten runs
_LIGHT_BYTES = 8 * 1024  # of output for each item, which may wait for its reader without a permit

_senders: set[asyncio.Task[None]] = set()  # the event loop itself keeps only weak references


class Executor:
    """For the event loop only. Where an item may be an Execution, it is already known to be faulty."""

    def __init__(self, queue: Queue, limits: UserLimits) -> None:
        self._queue, self._limits = queue, limits
        self._permits: WeakValueDictionary[tuple[int | None, int], asyncio.Semaphore] = WeakValueDictionary()

    async def execute(self, user: User, items: Sequence[Item | Execution]) -> AsyncGenerator[Execution, None]:
        """Charges the user for each program, and yields a result for each item. Closing it ends the runs.

        A Refusal comes before the first result or not at all. A result counts against the bound on memory
        until the next is asked for.
        """
        items = await self._checked(user, items)
        with self._limits.running(user, sum(isinstance(item, Item) for item in items)):
            if len(items) == 1 and isinstance(item := items[0], Item):
                async with self.permit(user):
                    yield (await self._perform(user, [item]))[0]
                return
            slots = await self._queue.slots()
            permit = partial(self.permit, user, slots)
            batch = _Batch(items, _CHUNKS_PER_SLOT * slots, permit, partial(self._perform, user))
            async with aclosing(batch.results()) as results:
                async for result in results:
                    yield result

    @asynccontextmanager
    async def execute_one(
        self, user: User, given: Item, build: Build, for_learner: bool = False
    ) -> AsyncGenerator[Execution, None]:
        """Refuses a faulty item. The result counts against the bound on memory until the block ends."""
        [item] = await self._checked(user, [given])
        if isinstance(item, Execution):
            assert item.error
            raise Invalid(item.error)
        with self._limits.running(user):
            # A learner's own runs are few and their outputs short, so they need not wait behind others'.
            is_light = for_learner and not user.is_trusted and not item.fetch_files
            async with nullcontext() if is_light else self.permit(user):
                yield (await self._perform(user, [item], build, for_learner))[0]

    @asynccontextmanager
    async def permit(self, user: User, slots: int | None = None) -> AsyncGenerator[None, None]:
        """Holds one of the user's permits. Learners also share theirs, since they may be many."""
        most = _PERMITS_PER_SLOT * (slots or await self._queue.slots())
        own = self._permits_of(user.id, most if user.is_trusted else _PERMITS_OF_A_LEARNER)
        async with own, nullcontext() if user.is_trusted else self._permits_of(None, most):
            yield

    async def _checked(self, user: User, items: Sequence[Item | Execution]) -> list[Item | Execution]:
        """Each item with its Python chosen, or a faulty result if this user cannot run it here."""
        if len(items) != 1 or not _is_plainly_python(items[0]):
            items = await run_in_threadpool(self._with_languages, items)
        highest = highest_limits(user)
        excesses = (isinstance(item, Item) and highest.excess_of(item) for item in items)
        return [Execution.faulty(each) if each else item for item, each in zip(items, excesses, strict=True)]

    def _with_languages(self, items: Sequence[Item | Execution]) -> list[Item | Execution]:
        """It may read the database, and wait for a language's self-test."""
        refusal_of = cache(lambda name: self._queue.unknown_languages([name]).get(name))
        importable = cache(self._queue.importable)

        def with_language(item: Item) -> Item | Execution:
            item = item.with_its_python(lambda name: not refusal_of(name), importable)
            return Execution.faulty(refusal) if (refusal := refusal_of(item.language)) else item

        return [with_language(item) if isinstance(item, Item) else item for item in items]

    def _permits_of(self, owner: int | None, count: int) -> asyncio.Semaphore:
        key = owner, count
        return self._permits.get(key) or self._permits.setdefault(key, asyncio.Semaphore(count))

    async def _perform(
        self, user: User, items: list[Item], build: Build = Build.EXECUTION, for_learner: bool = False
    ) -> list[Execution]:
        task = ExecutionTask(
            owner=user.id, language=items[0].language, items=items, build=build, for_learner=for_learner
        )
        return (await self._queue.perform(task)).results


def _is_plainly_python(item: Item | Execution) -> bool:
    """Whether a glance shows that the default Python will do. The commonest request then needs no thread."""
    if isinstance(item, Execution) or item.tests or not item.is_short_python:
        return False
    return item.language == DEFAULT_LANGUAGE and not libraries_in([item.source])


class _Chunk:
    def __init__(self, first: Item) -> None:
        self.items, self.runs = [first], first.total
        self.outbox: asyncio.Queue[Execution | Exception] = asyncio.Queue()

    def takes(self, item: Item, most_runs: int) -> bool:
        """A program that is slow to compile goes alone, as a trip through the queue then costs little."""
        first = self.items[0]
        is_alike = item.language == first.language and item.is_short_python and first.is_short_python
        return is_alike and self.runs + item.total <= most_runs


class _Batch:
    """The chunks of one request. They take permits in order, so the one that is read next has its own."""

    def __init__(
        self,
        items: Sequence[Item | Execution],
        permits: int,
        permit: Callable[[], AbstractAsyncContextManager[None]],
        perform: Callable[[list[Item]], Awaitable[list[Execution]]],
    ) -> None:
        self._permits, self._permit, self._perform = permits, permit, perform
        self._ending: Conflict | None = None  # an admin has cancelled the request
        self._chunks: list[_Chunk] = []
        self._sources: list[_Chunk | Execution] = []  # where each item's result is to be had
        runs = sum(item.total for item in items if isinstance(item, Item))
        most_runs = min(_CHUNK_RUNS, -(-runs // permits))
        for item in items:
            self._sources.append(self._chunk_for(item, most_runs) if isinstance(item, Item) else item)

    async def results(self) -> AsyncGenerator[Execution, None]:
        waiting = iter(self._chunks)
        # Unlike cancelling its task, this lets a sender finish posting a chunk, and so withdraw it.
        scopes = [anyio.CancelScope() for _ in self._chunks[: self._permits]]
        for scope in scopes:
            _senders.add(sender := asyncio.create_task(self._send(waiting, scope)))
            sender.add_done_callback(_senders.discard)
        try:
            for source in self._sources:
                result = await source.outbox.get() if isinstance(source, _Chunk) else source
                if isinstance(result, Exception):
                    raise result
                yield result
                if isinstance(source, _Chunk):
                    source.outbox.task_done()
        finally:
            for scope in scopes:
                scope.cancel()

    def _chunk_for(self, item: Item, most_runs: int) -> _Chunk:
        if self._chunks and (last := self._chunks[-1]).takes(item, most_runs):
            last.items.append(item)
            last.runs += item.total
        else:
            self._chunks.append(_Chunk(item))
        return self._chunks[-1]

    async def _send(self, waiting: Iterator[_Chunk], scope: anyio.CancelScope) -> None:
        with scope:
            while True:
                async with self._permit():
                    if not (chunk := next(waiting, None)):
                        return
                    await self._run(chunk)

    async def _run(self, chunk: _Chunk) -> None:
        try:
            while chunk.items:
                if self._deliver(chunk, await self._results_of(chunk.items)):
                    await chunk.outbox.join()
        except Exception as error:
            chunk.outbox.put_nowait(error)

    async def _results_of(self, items: list[Item]) -> list[Execution]:
        """It is too late to refuse the request, so a refusal becomes the result of the items that it hit."""
        refusal: Refusal | None = self._ending
        if not refusal:
            try:
                return await self._perform(items)
            except Conflict as cancellation:
                refusal = self._ending = cancellation
            except Refusal as error:
                refusal = error
        return [Execution.failed(item, refusal.message) for item in items]

    @staticmethod
    def _deliver(chunk: _Chunk, results: list[Execution]) -> bool:
        """Hands over the results of the chunk's first items. Returns whether they hold much output."""
        chunk.items = chunk.items[len(results) :]
        for result in results:
            chunk.outbox.put_nowait(result)
        return sum(result.size for result in results) > _LIGHT_BYTES * len(results)
