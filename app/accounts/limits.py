"""Limits on how often, and how much at once, one user may ask. Each server process counts its own."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.accounts.schemas import User
from app.core.bounds.callers import Caller
from app.core.bounds.long_requests import OpenRequests
from app.core.bounds.rate_limits import RateLimits
from app.core.settings import Settings
from judge.model.messages import msg

LOGINS = msg("counted_logins", "logins")
FAILED_LOGINS = msg("counted_failed_logins", "failed logins")
REGISTRATIONS = msg("counted_registrations", "registrations")
_SUBMISSIONS = msg("counted_submissions", "submissions and runs")


class UserLimits:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.rates = RateLimits()
        self._runs = OpenRequests(
            settings.max_runs,
            msg("too_many_runs", "You already have {most} runs in progress.", most=settings.max_runs),
        )

    def spend_submission(self, user: User, count: int = 1) -> None:
        if not user.is_trusted:
            self.rates.spend(self.settings.submission_rate, _SUBMISSIONS, str(user.id), count=count)

    @contextmanager
    def running(self, user: User, programs: int = 1) -> Iterator[None]:
        """Counts a request that runs programs against its user. For the event loop only."""
        with self._runs.hold(Caller(user.id, is_unlimited=user.is_trusted)):
            self.spend_submission(user, programs)
            yield
