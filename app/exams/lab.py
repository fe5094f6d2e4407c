"""Setting an exam in a lab, letting a participant in, and moving them. `app.seats.gate` keeps them there."""

import os
import secrets
import unicodedata
from collections.abc import Collection, Iterator

import sqlalchemy as sa

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.database import Database
from app.core.errors import Forbidden, Invalid
from app.core.failures import about
from app.exams.changes import announce
from app.exams.lookup import find_exam, find_participant
from app.exams.schemas import ExamPlan
from app.problems.catalog import Catalog, live_version
from app.queue.hub import Hub
from app.seats import Seat, change_seat
from app.seats.gate import ELSEWHERE, Computer
from judge.languages import LANGUAGES
from judge.model.messages import Message, msg

_WRONG_CODES = msg("counted_wrong_codes", "wrong access codes")
_ANY_PROXY = msg(
    "exam_addresses_forgeable",
    "With FORWARDED_ALLOW_IPS=*, a client can claim any address. Ask an admin to set it to the proxy's own.",
)


def require_entry(limits: UserLimits, user: User, seat: Seat, computer: Computer, code: str | None) -> None:
    """Refuses a start from this computer. The address comes first, so no code can be tried from outside."""
    if refusal := computer.address_refusal(seat):
        raise Forbidden(refusal)
    if seat.session:
        raise Forbidden(ELSEWHERE)
    if not seat.access_code:
        return
    if not (given := _as_compared(code or "")):
        raise Forbidden(msg("access_code_required", "This exam needs its access code."))
    failures = limits.settings.failed_login_rate, _WRONG_CODES, str(user.id)
    limits.rates.check(*failures)
    if not secrets.compare_digest(given, _as_compared(seat.access_code)):
        limits.rates.spend(*failures)
        raise Forbidden(msg("access_code_wrong", "That is not the access code."))


def free_seat(database: Database, hub: Hub, viewer: User, slug: str, username: str) -> None:
    """Shuts out the session that holds a seat. The next start takes it, with the time that is left."""
    with database.write() as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        user, _ = find_participant(connection, viewer, exam.id, username)
        change_seat(connection, exam.id, user.id, session=None, address=None)
        announce(connection, hub, exam.id)


def check_plan(plan: ExamPlan, had_addresses: Collection[str], known_languages: Collection[str]) -> None:
    if set(plan.addresses).difference(had_addresses) and _believes_any_proxy():
        raise Invalid(about("addresses", _ANY_PROXY))
    known = sorted({*LANGUAGES, *known_languages})
    if unknown := [name for name in plan.languages if name not in known]:
        cause = msg("exam_language_unknown", "{name!r} is none of {known}", name=unknown[0], known=known)
        raise Invalid(about("languages", cause))


def warnings(connection: sa.Connection, catalog: Catalog, plan: ExamPlan) -> Iterator[Message]:
    if plan.addresses and _believes_any_proxy():
        yield _ANY_PROXY
    for each in plan.problems if plan.languages else ():
        runner = catalog.grader(live_version(connection, each.problem)).runner
        if not (runner.problem.questions or any(map(runner.allows, plan.languages))):
            yield msg(
                "exam_problem_unsolvable", "{slug} takes none of the exam's languages.", slug=each.problem
            )


def _as_compared(code: str) -> bytes:
    """A Chinese input method types letters and digits in their full-width forms."""
    return unicodedata.normalize("NFKC", code).strip().encode(errors="replace")


def _believes_any_proxy() -> bool:
    """uvicorn then takes the first address of `X-Forwarded-For`, which the client itself may have written."""
    return os.environ.get("FORWARDED_ALLOW_IPS") == "*"
