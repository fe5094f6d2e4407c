"""Rate limits, counted in each server process."""

import math
import time

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.errors import TooMany


class RateLimits:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def spend(self, rate: str, what: str, *who: str) -> None:
        """Counts one use, and refuses when that is one too many."""
        if not self._limiter.hit(parse(rate), what, *who):
            raise self._refusal(rate, what, *who)

    def check(self, rate: str, what: str, *who: str) -> None:
        """Refuses when no use is left, and counts nothing."""
        if not self._limiter.test(parse(rate), what, *who):
            raise self._refusal(rate, what, *who)

    def _refusal(self, rate: str, what: str, *who: str) -> TooMany:
        resets_at = self._limiter.get_window_stats(parse(rate), what, *who).reset_time
        wait_s = max(1, math.ceil(resets_at - time.time()))
        return TooMany(f"Too many {what}: the limit is {rate}. Try again in {wait_s} s.", wait_s)
