"""Keeps whoever sits an exam in a lab to that exam, and to one session.

Every request that asks who is calling comes here if its user has started such an exam, or if its browser has.
The gate refuses each path that is not listed below, so a new route is closed until it is added. On those that
are listed the user is an `InLab`, for whom `find_seat`, `access_to` and `visible_to` know only that exam.

A seat stores the digest of a key, which is derived from the token that started it. A browser gets the key
as a cookie that outlasts its session, so that the pupil can log in again at the same computer.
"""

import hmac
import re
from datetime import datetime, timedelta
from ipaddress import ip_address, ip_network
from typing import Any, NamedTuple

import sqlalchemy as sa
from fastapi import Request
from starlette.routing import compile_path

from app.accounts.auth import SEAT_COOKIE, Admission, Gate, address_of, credential
from app.accounts.schemas import User
from app.accounts.tables import users
from app.accounts.tokens import digest
from app.core.bounds.callers import ARRIVED_AT
from app.core.database import Database, Moment, now
from app.core.errors import Forbidden, Unauthenticated
from app.core.threads import Threads
from app.seats import CLOSED_IN_LAB, TAKEN_SEATS, InLab, Seat
from app.seats.tables import exams, seats
from judge.model.messages import Message, msg

LAB = "lab"  # the key in a scope for its `Lab`

ELSEWHERE = msg(
    "exam_elsewhere",
    "You started this exam in another session. Go on there, or ask the staff to move you to this computer.",
)
_UNSEATED = msg(
    "exam_needs_computer", "Your exam is at no computer now. Open its page, and go on from there."
)
_TAKEN = msg(
    "computer_in_exam",
    "An exam was started at this computer. Log in as its participant, or ask the staff to move them.",
)


def _routes(*routes: str) -> re.Pattern[str]:
    patterns = (re.sub(r"\?P<\w+>", "?:", compile_path(f"/{each}")[0].pattern) for each in routes)
    return re.compile("|".join(patterns))


_FOR_ANYONE = _routes(
    "GET /login",
    "POST /login",
    "POST /logout",
    "DELETE /api/v1/tokens/current",
    "GET /api/v1/users/me",
    "POST /api/v1/exams/{slug}/start",
)
_BEFORE_THE_START = _routes(
    "GET /api/v1/exams",
    "GET /api/v1/exams/{slug}",
    "GET /api/v1/exams/{slug}/news",
    "GET /exams/{slug}",
    "GET /fragments/exams/{slug}/news",
)
_AT_WORK = _routes(
    "GET /api/v1/exams/{slug}/scoreboard",
    "GET /api/v1/problems/{slug}",
    "GET /api/v1/problems/{slug}/images/{name:path}",
    "POST /api/v1/runs",
    "POST /api/v1/submissions",
    "POST /api/v1/submissions/batch",
    "GET /api/v1/submissions",
    "GET /api/v1/submissions/{id}",
    "GET /api/v1/submissions/{id}/events",
    "POST /api/v1/submissions/{id}/cancel",
    "POST /api/v1/submissions/{id}/counterexample",
    "GET /exams/{slug}/problems/{problem}",
    "GET /exams/{slug}/scoreboard",
    "GET /problems/{slug}",
    "GET /submissions",
    "GET /submissions/{id}",
    "GET /fragments/submissions/{id}",
    "POST /fragments/submissions/{id}/counterexample",
    "POST /fragments/problems/{slug}/runs",
)

# A request counts from when it arrived, which may be a while before its token is looked up.
_LATELY = sa.bindparam("lately", callable_=lambda: now() - timedelta(hours=1), type_=Moment, unique=True)
_STARTED_IN_A_LAB = sa.and_(
    seats.c.started_at.is_not(None),
    exams.c.owner_id.is_(None),
    exams.c.last_over_at > _LATELY,
    exams.c.access_code.is_not(None) | (exams.c.addresses != []),
    ~users.c.is_admin,
)
_STARTED = TAKEN_SEATS.where(_STARTED_IN_A_LAB).order_by(seats.c.started_at, exams.c.id)
_OF_USER = _STARTED.where(seats.c.user_id == sa.bindparam("wanted"))
_OF_BROWSER = _STARTED.where(seats.c.session == sa.bindparam("wanted"))

MAY_BE_IN_A_LAB = (
    sa.exists()
    .where(seats.c.user_id == users.c.id, seats.c.exam_id == exams.c.id, _STARTED_IN_A_LAB)
    .correlate(users)
)
"""Looked up with a user's token, so that nobody else pays for the gate."""


class Lab(NamedTuple):
    """The exam that restricts a request."""

    seat: Seat
    obstacle: Message | None = None  # why it cannot be sat from here
    may_go_on: bool = False  # starting again would remove that


class Computer(NamedTuple):
    """Where a request comes from."""

    address: str
    key: str  # of its own session
    kept_key: str  # of the session that last started an exam in its browser

    @classmethod
    def of(cls, request: Request) -> "Computer":
        token, is_cookie = credential(request)
        kept_key = request.cookies.get(SEAT_COOKIE, "") if is_cookie else ""
        return cls(address_of(request), hmac.new(token.encode(), b"seat", "sha256").hexdigest(), kept_key)

    def holds(self, seat: Seat) -> bool:
        return seat.session in (digest(self.key), digest(self.kept_key))

    def address_refusal(self, seat: Seat) -> Message | None:
        if not seat.addresses or _is_among(self.address, seat.addresses):
            return None
        return msg(
            "exam_address_refused",
            "This exam is sat only from its own networks, and your address, {address}, is in none of them.",
            address=self.address[:64],
        )


class LabGate(Gate):
    def __init__(self, database: Database) -> None:
        self._database, self._threads = database, Threads(2)

    async def admit(self, request: Request, user: User | None, is_watched: bool) -> Admission:
        computer, moment = Computer.of(request), request.scope.get(ARRIVED_AT) or now()
        lab = await self._threads.run(self._find, user, is_watched, computer, moment)
        if lab is None:
            return Admission(user)
        request.scope[LAB] = lab
        user, route = user and InLab.of(user, lab.seat), f"/{request.method} {request.scope['path']}"
        is_open = (
            _FOR_ANYONE.match(route)
            or (user and lab.obstacle in (None, _TAKEN) and _BEFORE_THE_START.match(route))
            or (lab.obstacle is None and _AT_WORK.match(route))
        )
        refusal = (Forbidden if user else Unauthenticated)(lab.obstacle or CLOSED_IN_LAB)
        return Admission(user, None if is_open else refusal)

    def _find(self, user: User | None, is_watched: bool, computer: Computer, moment: datetime) -> Lab | None:
        with self._database.read() as connection:
            if user and is_watched and (seat := _running(connection, _OF_USER, user.id, moment)):
                if refusal := computer.address_refusal(seat):
                    return Lab(seat, refusal)
                if seat.session is None:
                    return Lab(seat, _UNSEATED, may_go_on=True)
                return Lab(seat, None if computer.holds(seat) else ELSEWHERE)
            if not computer.kept_key or (user and user.is_staff):
                return None
            seat = _running(connection, _OF_BROWSER, digest(computer.kept_key), moment)
        return Lab(seat, _TAKEN) if seat else None


def as_confined_now(connection: sa.Connection, user: User) -> User:
    """The same user, kept to any exam that they have started since their request passed the gate."""
    seat = None if isinstance(user, InLab) else _running(connection, _OF_USER, user.id, now())
    return InLab.of(user, seat) if seat else user


def _running(
    connection: sa.Connection, query: sa.Select[*tuple[Any, ...]], wanted: object, moment: datetime
) -> Seat | None:
    found = [Seat(*row) for row in connection.execute(query, {"wanted": wanted})]
    return next((seat for seat in found if seat.takes_work(moment)), None)


def _is_among(text: str, networks: list[str]) -> bool:
    try:
        address = ip_address(text)
    except ValueError:  # a proxy may name a client that it does not know
        return False
    # A listener for both families gives an IPv4 client as ::ffff:a.b.c.d.
    forms = {address, getattr(address, "ipv4_mapped", None) or address}
    return any(form in ip_network(network) for form in forms for network in networks)
