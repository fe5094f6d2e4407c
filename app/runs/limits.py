"""The most that a user may ask for one program. A run holds its slot to its end, so a learner gets less."""

from typing import NamedTuple

from app.accounts.schemas import User
from app.core.failures import about
from judge.executions.model import MAX_CASES, Item
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS


class HighestLimits(NamedTuple):
    time_limit_ms: int
    sleep_limit_ms: int
    memory_limit_mb: int
    cases: int

    def excess_of(self, item: Item) -> Message | None:
        """Names the first limit for which the item asks too much, if any."""
        if item.checker and self != _OF_A_SERVICE:  # it has a problem's checker's limits
            return about("checker", msg("checker_needs_service", "needs a service account or an admin"))
        wanted = item.time_limit_ms, item.sleep_limit_ms, item.memory_limit_mb, item.total
        for name, asked, most in zip(self._fields, wanted, self, strict=True):
            if asked and asked > most:
                return about(name, too_high(most))
        return None


_OF_A_LEARNER = HighestLimits(15_000, 20_000, 1024, 100)
_OF_A_SERVICE = HighestLimits(MAX_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS, MAX_MEMORY_LIMIT_MB, MAX_CASES)


def highest_limits(user: User) -> HighestLimits:
    return _OF_A_SERVICE if user.is_trusted else _OF_A_LEARNER


def too_high(most: int) -> Message:
    return msg("limit_too_high", "may be at most {most} for this account", most=most)
