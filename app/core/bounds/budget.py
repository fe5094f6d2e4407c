"""Shares out the memory that request bodies take."""

import asyncio
from collections import Counter, deque
from dataclasses import dataclass, field

from app.core.bounds.callers import Caller
from app.core.errors import TooMany, Unavailable
from judge.model.messages import msg

_LONGEST_WAIT_S = 30
_BUSY = msg("server_busy", "The server is busy with other large requests. Try again soon.")


class Budget:
    """A number of bytes, lent in order of arrival. For the event loop only.

    A caller with no limits may ask for more than their share. The rest then waits, and lets others go past.
    """

    def __init__(self, total_bytes: int, share_bytes: int) -> None:
        self._total_bytes = self._free_bytes = total_bytes
        self._share_bytes = share_bytes
        self._asked: Counter[Caller] = Counter()  # held or waited for
        self._held: Counter[Caller] = Counter()
        self._queue: deque[Reservation] = deque()

    @property
    def is_short(self) -> bool:
        return self._next_in_line() is not None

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
        self._held[caller] += growth
        self._free_bytes -= growth
        self._grant()

    def release(self, reservation: "Reservation") -> None:
        self._asked[reservation.caller] -= reservation.size
        if reservation.granted.is_set():
            self._held[reservation.caller] -= reservation.size
            self._free_bytes += reservation.size
        else:
            self._queue.remove(reservation)
        if not self._asked[reservation.caller]:
            del self._asked[reservation.caller], self._held[reservation.caller]
        self._grant()

    def _require_share(self, caller: Caller, size: int, other_bytes: int) -> None:
        if other_bytes and other_bytes + size > self._share_bytes and not caller.is_unlimited:
            cause = msg("too_many_bytes", "You have too many large requests in progress. Let one finish.")
            raise TooMany(cause, 1)

    def _next_in_line(self) -> "Reservation | None":
        have_their_share = set()
        for each in self._queue:
            if each.caller not in have_their_share:
                held = self._held[each.caller]
                if not held or held + each.size <= self._share_bytes:
                    return each
                have_their_share.add(each.caller)
        return None

    def _grant(self) -> None:
        while (first := self._next_in_line()) and first.size <= self._free_bytes:
            self._queue.remove(first)
            self._held[first.caller] += first.size
            self._free_bytes -= first.size
            first.granted.set()


@dataclass(eq=False)
class Reservation:
    budget: Budget
    caller: Caller
    size: int
    granted: asyncio.Event = field(default_factory=asyncio.Event)
