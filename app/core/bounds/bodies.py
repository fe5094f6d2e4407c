"""Bounds the memory that request bodies take together. Starlette bounds each, by its route's `max_body_size`.

A body gets its room when the route first reads it. By then a route that needs a token has checked it.
"""

import asyncio
import re
import tempfile
from weakref import WeakValueDictionary

from anyio import to_thread
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.types import Message, Receive, Scope

from app.core.bounds.callers import Caller, caller_of
from app.core.bounds.semaphore import ByteSemaphore
from app.core.errors import TooLarge, TooMany, Unavailable
from judge.model.messages import msg
from judge.sandbox.model import MIB

TINY_BYTES = 16 * 1024  # a login, a form or a usual program: these never wait for room
USUAL_BYTES = 2 * MIB  # the largest source, even with every character escaped
LARGE_BODY = "large_body"  # the key in a scope for its `LargeBody`
SPOOLS_BODY = "spools_body"  # in a scope whose client would give up if it could not finish sending

_TOTAL_BYTES = 40 * MIB
_SHARE_BYTES = 32 * MIB  # for one caller
_PROGRAM_BYTES = MIB // 2  # up to this, a body may overdraw both, so that it never waits behind batches
_OVERDRAFT_BYTES = 8 * MIB
_WIDE_BYTES = 16 * MIB  # one emoji makes Python keep a whole text at four bytes a character
_IN_MEMORY_BYTES = 128 * MIB  # a route that allows more must write the body to disk as it arrives
_SPOOLED_BYTES = 1024 * MIB  # of all the bodies that wait on disk
_BYTES_PER_VALUE = 64  # parsed, the three bytes of `{},` take about this many
_LONGEST_WAIT_S = 30
_HIGH_SURROGATE = re.compile(rb"\\u[dD][89abAB]")

_BUSY = msg("server_busy", "The server is busy with other large requests. Try again soon.")
_OVER_SHARE = msg("too_many_bytes", "You have too many large requests in progress. Let one finish.")


def body_too_large(scope: Scope) -> TooLarge:
    limit = scope[MAX_BODY_SIZE_SCOPE_KEY]
    size = f"{limit // 1024} KiB" if limit % MIB else f"{limit // MIB} MiB"
    return TooLarge(
        msg("body_too_large", "The request body is too large: the limit here is {size}.", size=size)
    )


class BodyMemory:
    """The room for all large bodies, and each caller's share of it."""

    def __init__(self) -> None:
        self.total, self.wide = ByteSemaphore(_TOTAL_BYTES), ByteSemaphore(_WIDE_BYTES)
        self.disk = ByteSemaphore(_SPOOLED_BYTES)
        self._shares: WeakValueDictionary[Caller, ByteSemaphore] = WeakValueDictionary()

    def share_of(self, caller: Caller) -> ByteSemaphore:
        """Without a token there is only the overdraft."""
        return self._shares.setdefault(caller, ByteSemaphore(0 if caller.user_id is None else _SHARE_BYTES))


class LargeBody:
    """Reads a body that may be more than tiny, and holds room for it until `release`."""

    def __init__(self, scope: Scope, receive: Receive, memory: BodyMemory) -> None:
        self._scope, self._receive, self._memory = scope, receive, memory
        headers = dict(scope["headers"])
        self._declared = int(headers.get(b"content-length", 0))
        self._values = ValueCounter() if b"json" in headers.get(b"content-type", b"").lower() else None
        self._received = 0
        self._held: dict[ByteSemaphore, int] = {}

    @property
    def keeps_others_waiting(self) -> bool:
        return self._memory.total.has_waiters and self._memory.total in self._held

    async def receive(self) -> Message:
        limit = self._scope.get(MAX_BODY_SIZE_SCOPE_KEY, TINY_BYTES)
        if not TINY_BYTES < limit <= _IN_MEMORY_BYTES:
            return await self._receive()
        if not self._held and SPOOLS_BODY in self._scope and self._may_wait_on_disk():
            message = await self._receive_through_disk()
        else:
            if not self._held and (self._declared or self._received > TINY_BYTES):
                # Room for all of it at once, since bodies that each held a part could wait for each other.
                await self._acquire(self._declared or limit)
            message = await self._receive()
        piece = message.get("body", b"")
        self._received += len(piece)
        values = self._values.feed(piece) if self._values else 0
        if values > (most := max(limit, 8 * MIB) // _BYTES_PER_VALUE):
            raise TooLarge(
                msg("too_many_values", "The JSON has too many values: the limit here is {most}.", most=most)
            )
        if message.get("more_body") is False:
            await self._settle(max(self._received, values * _BYTES_PER_VALUE))
        return message

    def release(self) -> None:
        while self._held:
            semaphore, size = self._held.popitem()
            semaphore.release(size)

    def _may_wait_on_disk(self) -> bool:
        """Whether it is a service's body, for which there is no room in memory now."""
        caller, size = caller_of(self._scope), self._declared
        rooms = self._memory.share_of(caller), self._memory.total
        is_full = any(room.has_waiters or size > room.free for room in rooms)
        return is_full and caller.is_unlimited and 0 < size <= self._memory.disk.free

    async def _receive_through_disk(self) -> Message:
        """Takes the whole body from its client now, and returns it once there is room."""
        self._memory.disk.free -= self._declared
        try:
            with tempfile.TemporaryFile() as file:
                message: Message = {"more_body": True}
                while message.get("more_body"):
                    if (message := await self._receive())["type"] == "http.disconnect":
                        return message
                    await to_thread.run_sync(file.write, message.pop("body"))
                await self._acquire(self._declared)
                file.seek(0)
                return {**message, "body": await to_thread.run_sync(file.read)}
        finally:
            self._memory.disk.release(self._declared)

    async def _acquire(self, size: int) -> None:
        caller, size = caller_of(self._scope), min(size, _SHARE_BYTES)
        share, overdraft = self._memory.share_of(caller), _OVERDRAFT_BYTES if size <= _PROGRAM_BYTES else 0
        if size > share.free + overdraft and not caller.is_unlimited:
            raise TooMany(_OVER_SHARE, 1)
        await self._wait_for([share, self._memory.total], size, overdraft)

    async def _settle(self, size: int) -> None:
        """Holds what the whole body turned out to need. It never waits for more of a room that it holds."""
        if not self._held and size > TINY_BYTES:
            await self._acquire(size)
        for semaphore, held in self._held.items():
            growth = min(size, _SHARE_BYTES) - held
            if growth > max(0, semaphore.free + _OVERDRAFT_BYTES) and not caller_of(self._scope).is_unlimited:
                raise Unavailable(_BUSY, 5)
            self._held[semaphore] += growth
            semaphore.release(-growth)
        if self._values and self._values.is_wide and self._received > _PROGRAM_BYTES:
            await self._wait_for([self._memory.wide], min(self._received, _WIDE_BYTES))

    async def _wait_for(self, semaphores: list[ByteSemaphore], size: int, overdraft: int = 0) -> None:
        try:
            async with asyncio.timeout(None if caller_of(self._scope).is_unlimited else _LONGEST_WAIT_S):
                for semaphore in semaphores:
                    await semaphore.acquire(size, overdraft)
                    self._held[semaphore] = size
        except TimeoutError:
            raise Unavailable(_BUSY, 5) from None


class ValueCounter:
    """Counts the values in JSON by the brackets and commas outside its strings.

    No parser takes a limit, and 32 MiB of `{},` would become 800 MB.
    """

    def __init__(self) -> None:
        self.is_wide = False  # whether it has a character above U+FFFF
        self._count, self._is_in_string, self._open_escape, self._tail = 0, False, b"", b""

    def feed(self, piece: bytes) -> int:
        """The count so far."""
        joined = self._tail + piece
        self.is_wide |= any(lead in piece for lead in range(0xF0, 0xF5)) or bool(
            _HIGH_SURROGATE.search(joined)
        )
        self._tail = joined[-3:]
        plain = (self._open_escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if plain.endswith(b"\\") else b""
        parts = plain.split(b'"')
        outside = b"".join(parts[self._is_in_string :: 2])
        self._is_in_string ^= len(parts) % 2 == 0
        # Python also parses UTF-16 and UTF-32, where quotes cannot be told, but every comma has a zero byte.
        self._count += sum(map(outside.count, b",[{")) + piece.count(0)
        return self._count
