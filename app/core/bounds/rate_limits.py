"""Rate limits, counted in each server process."""

import functools
import math
import threading
import time

from limits import RateLimitItem, parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.core.errors import TooMany
from judge.model.messages import Message, msg


class RateLimits:
    """A rate may have several parts, such as `10/minute;100/day`. `what` names the thing that is counted."""

    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()

    def spend(self, rate: str, what: Message, *who: str, count: int = 1) -> None:
        """Counts that many uses, or refuses them all. A refused use counts against no part."""
        with self._lock:
            self.check(rate, what, *who, count=count)
            for part in _parts(rate):
                self._limiter.hit(part, str(what), *who, cost=count)

    def check(self, rate: str, what: Message, *who: str, count: int = 1) -> None:
        """Refuses when fewer uses are left, and counts nothing."""
        key = (str(what), *who)
        resets = {
            part: self._limiter.get_window_stats(part, *key).reset_time
            for part in _parts(rate)
            if not self._limiter.test(part, *key, cost=count)
        }
        if not resets:
            return
        last = max(resets, key=resets.__getitem__)
        wait_s = max(1, math.ceil(resets[last] - time.time()))
        cause = msg(
            "rate_limited",
            "Too many {what}: the limit is {count} in {period} s. Try again in {wait} s.",
            what=what,
            count=last.amount,
            period=last.get_expiry(),
            wait=wait_s,
        )
        raise TooMany(cause, wait_s)


@functools.cache
def _parts(rate: str) -> frozenset[RateLimitItem]:
    return frozenset(parse_many(rate))
