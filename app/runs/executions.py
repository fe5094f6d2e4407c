"""Executes many programs for one request, in order and in bounded memory.

Items go to the queue in *chunks*, each of one language. A chunk needs one of its user's few *places*, and
waits for it however long that takes. A chunk with much output keeps its place until the output has been
taken, so nothing is run faster than its client reads.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, aclosing, asynccontextmanager, nullcontext
from functools import partial
from weakref import WeakValueDictionary

import anyio
from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.errors import Conflict, Refusal
from app.queue.queue import Queue
from app.runs.limits import excess_of
from app.runs.tasks import ExecutionTask
from judge.executions.model import Execution, Item
from judge.languages import language_named
from judge.sandbox.model import SHORT_SOURCE
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_PLACES_PER_SLOT = 8  # enough to keep a slot busy while results are gathered and sent
_CHUNKS_PER_SLOT = 3  # of one request at a time
_PLACES_OF_A_LEARNER = 2
_CHUNK_RUNS = 128  # a trip through the queue on PostgreSQL costs as much as ten runs
_LIGHT_BYTES = 8 * 1024  # of output for each item, which may wait for its reader without a place

Entry = Item | Execution
"""An item to run, or the result of one that is already known to be faulty."""

Place = AbstractAsyncContextManager[None]

_senders: set[asyncio.Task[None]] = set()  # the event loop itself keeps only weak references


class Executor:
    """Runs programs that have no problem. For the event loop only."""

    def __init__(self, queue: Queue, limits: UserLimits) -> None:
        self._queue, self._limits = queue, limits
        self._places: WeakValueDictionary[tuple[int | None, int], asyncio.Semaphore] = WeakValueDictionary()

    async def execute(self, user: User, entries: Sequence[Entry]) -> AsyncGenerator[Execution, None]:
        """Charges the user for each program, and yields a result for each entry. Closing it ends the runs.

        A Refusal comes before the first result or not at all. A result counts against the bound on memory
        until the next is asked for.
        """
        entries = await self._checked(user, entries)
        with self._limits.running(user, sum(isinstance(entry, Item) for entry in entries)):
            if len(entries) == 1 and isinstance(item := entries[0], Item):
                async with await self.place(user):
                    yield (await self._perform(user, [item]))[0]
                return
            slots = await self._queue.slots()
            place = partial(self._place, user, slots)
            batch = _Batch(entries, _CHUNKS_PER_SLOT * slots, place, partial(self._perform, user))
            async with aclosing(batch.results()) as results:
                async for result in results:
                    yield result

    async def place(self, user: User) -> Place:
        """One of the user's places, which is waited for when it is entered."""
        return self._place(user, await self._queue.slots())

    @asynccontextmanager
    async def _place(self, user: User, slots: int) -> AsyncGenerator[None, None]:
        """Learners also share their places, since they may be many."""
        most = _PLACES_PER_SLOT * slots
        own = self._places_of(user.id, most if user.is_trusted else _PLACES_OF_A_LEARNER)
        async with own, nullcontext() if user.is_trusted else self._places_of(None, most):
            yield

    def _places_of(self, owner: int | None, count: int) -> asyncio.Semaphore:
        key = owner, count
        return self._places.get(key) or self._places.setdefault(key, asyncio.Semaphore(count))

    async def _checked(self, user: User, entries: Sequence[Entry]) -> list[Entry]:
        """The entries, with a faulty result in place of each item that this user cannot run here."""
        names = {entry.language for entry in entries if isinstance(entry, Item)} - {DEFAULT_LANGUAGE}
        unknown = await run_in_threadpool(self._queue.unknown_languages, names) if names else {}

        def checked(item: Item) -> Entry:
            excess = excess_of(
                user, item.time_limit_ms, item.memory_limit_mb, item.total, item.sleep_limit_ms
            )
            fault = unknown.get(item.language) or excess
            return Execution.faulty(fault) if fault else item

        return [checked(entry) if isinstance(entry, Item) else entry for entry in entries]

    async def _perform(self, user: User, items: list[Item]) -> list[Execution]:
        task = ExecutionTask(owner=user.id, language=items[0].language, items=items)
        return (await self._queue.perform(task)).results


class _Chunk:
    def __init__(self, first: Item) -> None:
        self.items, self.runs = [first], first.total
        self.outbox: asyncio.Queue[Execution | Exception] = asyncio.Queue()

    def takes(self, item: Item, most_runs: int) -> bool:
        is_alike = item.language == self.items[0].language
        return (
            is_alike and _is_light(item) and _is_light(self.items[0]) and self.runs + item.total <= most_runs
        )


def _is_light(item: Item) -> bool:
    """Whether it compiles in a moment. For any other, a trip of its own through the queue costs little."""
    return len(item.source) <= SHORT_SOURCE and language_named(item.language).is_python


class _Batch:
    """The chunks of one request. They take places in order, so the one that is read next has its own."""

    def __init__(
        self,
        entries: Sequence[Entry],
        places: int,
        place: Callable[[], Place],
        perform: Callable[[list[Item]], Awaitable[list[Execution]]],
    ) -> None:
        self._places, self._place, self._perform = places, place, perform
        self._ending: Conflict | None = None  # an admin has cancelled the request
        self._chunks: list[_Chunk] = []
        self._sources: list[_Chunk | Execution] = []  # where each entry's result is to be had
        runs = sum(entry.total for entry in entries if isinstance(entry, Item))
        most_runs = min(_CHUNK_RUNS, -(-runs // places))
        for entry in entries:
            self._sources.append(self._chunk_for(entry, most_runs) if isinstance(entry, Item) else entry)

    async def results(self) -> AsyncGenerator[Execution, None]:
        waiting = iter(self._chunks)
        # Unlike cancelling its task, this lets a sender finish posting a chunk, and so withdraw it.
        scopes = [anyio.CancelScope() for _ in self._chunks[: self._places]]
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
                async with self._place():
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
