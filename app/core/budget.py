"""Shares out the memory that request bodies take."""

import asyncio
from collections import Counter, deque
from dataclasses import dataclass, field

from app.core.callers import Caller
from app.core.errors import TooMany, Unavailable
from judge.model.messages import msg

_LONGEST_WAIT_S = 30
_BUSY = msg("server_busy", "The server is busy with other large requests. Try again soon.")


class Budget:
    """A number of bytes, lent in order of arrival. For the event loop only."""

    def __init__(self, total_bytes: int, share_bytes: int) -> None:
        self._total_bytes = self._free_bytes = total_bytes
        self._share_bytes = share_bytes
        self._asked: Counter[Caller] = Counter()  # held or waited for
        self._queue: deque[Reservation] = deque()

    @property
    def is_short(self) -> bool:
        return bool(self._queue)

    async def reserve(self, caller: Caller, size: int) -> "Reservation":
        """Waits for room, and refuses a caller who already has their share.

        A size above the total is granted once nothing else is held.
        """
        size = min(size, self._total_bytes)
        self._require_share(caller, size, self._asked[caller])
        reservation = Reservation(self, caller, size)
        self._asked[caller] += size
        self._queue.append(reservation)
        self._grant()
        try:
            async with asyncio.timeout(None if caller.is_unlimited else _LONGEST_WAIT_S):
                await reservation.granted.wait()
        except BaseException as error:
            self.release(reservation)
            if isinstance(error, TimeoutError):
                raise Unavailable(_BUSY, 5) from None
            raise
        return reservation

    def resize(self, reservation: "Reservation", size: int) -> None:
        """Corrects a granted size. It never waits, since holders that wait could wait for each other."""
        caller, size = reservation.caller, min(size, self._total_bytes)
        growth = size - reservation.size
        if growth > 0:
            self._require_share(caller, size, self._asked[caller] - reservation.size)
            if growth > self._free_bytes and not caller.is_unlimited:
                raise Unavailable(_BUSY, 5)
        reservation.size = size
        self._asked[caller] += growth
        self._free_bytes -= growth
        self._grant()

    def release(self, reservation: "Reservation") -> None:
        self._asked[reservation.caller] -= reservation.size
        if not self._asked[reservation.caller]:
            del self._asked[reservation.caller]
        if reservation.granted.is_set():
            self._free_bytes += reservation.size
        else:
            self._queue.remove(reservation)
        self._grant()

    def _require_share(self, caller: Caller, size: int, other_bytes: int) -> None:
        if other_bytes and other_bytes + size > self._share_bytes and not caller.is_unlimited:
            cause = msg("too_many_bytes", "You have too many large requests in progress. Let one finish.")
            raise TooMany(cause, 1)

    def _grant(self) -> None:
        while self._queue and self._queue[0].size <= self._free_bytes:
            first = self._queue.popleft()
            self._free_bytes -= first.size
            first.granted.set()


@dataclass(eq=False)
class Reservation:
    budget: Budget
    caller: Caller
    size: int
    granted: asyncio.Event = field(default_factory=asyncio.Event)
