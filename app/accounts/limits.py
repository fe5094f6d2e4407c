"""Limits on how often, and how much at once, one user may ask. Each server process counts its own."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from app.accounts.schemas import User
from app.errors import TooMany
from app.rate_limits import RateLimits
from app.settings import Settings
from judge.messages import msg


class UserLimits:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rates = RateLimits()
        self._runs = Counter[int]()

    def spend_submission(self, user: User) -> None:
        if not user.is_trusted:
            self.rates.spend(self.settings.submission_rate, "submissions and runs", str(user.id))

    @contextmanager
    def running(self, user: User) -> Iterator[None]:
        """Counts a run or a search for a counterexample against its user. For the event loop only."""
        most = self.settings.max_runs
        if not user.is_trusted and self._runs[user.id] >= most:
            raise TooMany(msg("too_many_runs", "You already have {most} runs in progress.", most=most), 1)
        self.spend_submission(user)
        self._runs[user.id] += 1
        try:
            yield
        finally:
            self._runs[user.id] -= 1
