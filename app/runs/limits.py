"""The most that an ordinary user may ask for one program. A run holds its slot to its end."""

from app.accounts.schemas import User
from app.core.failures import about
from judge.model.messages import Message, msg

MOST_TIME_MS = 15_000
MOST_SLEEP_MS = 20_000
MOST_MEMORY_MB = 1024
MOST_CASES = 100


def excess_of(
    user: User,
    time_limit_ms: int | None,
    memory_limit_mb: int | None,
    cases: int = 1,
    sleep_limit_ms: int | None = None,
) -> Message | None:
    """Which of these is more than this user may ask for, if any is."""
    if user.is_trusted:
        return None
    for name, asked, most in (
        ("time_limit_ms", time_limit_ms, MOST_TIME_MS),
        ("sleep_limit_ms", sleep_limit_ms, MOST_SLEEP_MS),
        ("memory_limit_mb", memory_limit_mb, MOST_MEMORY_MB),
        ("cases", cases, MOST_CASES),
    ):
        if asked and asked > most:
            cause = msg("over_user_limit", "may be at most {most}, except for a service account", most=most)
            return about(name, cause)
    return None
