"""A seat is one user's place in one exam: whether they take part, and when their time runs."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import upsert
from app.core.errors import Forbidden, NotFound
from app.queue.hub import Hub, Topic
from app.seats.staffing import staffs
from app.seats.tables import EXAMS_AND_USERS, IS_PARTICIPANT, exam_problems, exams, seats
from judge.model.messages import msg

EXAM_CHANGED = Topic("exam_changed")  # its open pages are out of date
CLOSED_IN_LAB = msg("closed_in_lab", "Until your time for the exam is over, you can open nothing else here.")


class Feedback(StrEnum):
    """What a result shows, from the least to the most."""

    SAMPLES = "samples"  # the samples alone
    SCORE = "score"  # and the overall verdict and score
    FULL = "full"  # all that practice shows


class Rules(StrEnum):
    """Which submission counts, and how participants are ranked."""

    POINTS = "points"  # the best
    OI = "oi"  # the last, and only the samples show until the end
    ICPC = "icpc"  # only an accepted one; ranked by problems solved, then by penalty


class Phase(StrEnum):
    UPCOMING = "upcoming"
    READY = "ready"  # it is open, and they have yet to start their duration, or to enter its lab
    RUNNING = "running"
    LATE = "late"  # their deadline has passed, and late work is still taken
    WAITING = "waiting"  # their time is over, and another's is not
    OVER = "over"


class Seat(NamedTuple):
    exam_id: int
    is_participant: bool
    started_at: datetime | None
    session: str | None
    address: str | None
    extra_min: float
    extra_from: datetime | None
    has_read: bool
    has_worked: bool
    is_make_up: bool
    opens_at: datetime  # these three are the exam's, unless the seat has its own
    closes_at: datetime
    over_at: datetime
    # These are columns of the exam.
    slug: str
    title: str
    owner_id: int | None
    duration_min: float | None
    late_min: float
    late_penalty: float
    feedback: str
    rules: str
    freeze_min: float
    max_submissions: int
    open_scoreboard: bool
    access_code: str | None
    addresses: list[str]
    languages: list[str]
    revision: int
    last_over_at: datetime  # when everyone's time is over, make-up sittings included
    is_staff: bool = False  # only `find_seat` tells

    @property
    def is_mock(self) -> bool:
        return self.owner_id is not None

    @property
    def is_in_lab(self) -> bool:
        return bool(self.access_code or self.addresses)

    @property
    def awaits_start(self) -> bool:
        return bool(self.duration_min or self.is_in_lab) and not self.started_at

    @property
    def timed_from(self) -> datetime:
        """The moment from which their minutes count. With no duration, entering a lab late gains nothing."""
        return self.started_at if self.duration_min and self.started_at else self.opens_at

    @property
    def usual_deadline(self) -> datetime:
        """The deadline without their extra time."""
        if self.duration_min and self.started_at:
            return min(self.closes_at, self.started_at + timedelta(minutes=self.duration_min))
        return self.closes_at

    @property
    def deadline(self) -> datetime:
        """The last moment for work that is on time. Extra time runs past the close."""
        end = self.usual_deadline
        return max(end, self.extra_from or end) + timedelta(minutes=self.extra_min)

    @property
    def late_until(self) -> datetime:
        return self.deadline + timedelta(minutes=self.late_min)

    def phase(self, now: datetime) -> Phase:
        if now < self.opens_at:
            return Phase.UPCOMING
        if now >= self.over_at:
            return Phase.OVER
        if now >= self.late_until:
            return Phase.WAITING
        if self.awaits_start:
            return Phase.READY
        return Phase.RUNNING if now < self.deadline else Phase.LATE

    def has_begun(self, now: datetime) -> bool:
        """Whether they have been given the problems. One who was absent may yet get a make-up sitting."""
        if now >= self.late_until:
            return self.is_participant and bool(self.started_at or self.has_read or self.is_mock)
        return self._was_offered(now)

    def _was_offered(self, now: datetime) -> bool:
        return self.is_participant and now >= self.opens_at and not self.awaits_start

    def withholds(self, now: datetime) -> bool:
        """Whether the exam's `feedback` limits what their results show."""
        return (self.has_worked or self._was_offered(now)) and now < self.over_at

    def withholds_answers(self, now: datetime) -> bool:
        """Whether its quizzes show them nothing of what is right, whatever the exam's `feedback`."""
        has_missed_it = self.is_participant and now >= self.over_at
        return (self.has_worked or self._was_offered(now) or has_missed_it) and now < self.last_over_at

    def takes_work(self, now: datetime) -> bool:
        return self.is_participant and self.phase(now) in (Phase.RUNNING, Phase.LATE)


class InLab(User, frozen=True):
    """A user who may open only one exam, with its problems and their own submissions to it."""

    exam_id: int

    @classmethod
    def of(cls, user: User, seat: Seat) -> "InLab":
        return cls(**vars(user), exam_id=seat.exam_id)


def may_leave_for(viewer: User | None, exam_id: int | None) -> bool:
    """Whether no lab keeps the viewer from this exam or, given none, from practice."""
    return not isinstance(viewer, InLab) or viewer.exam_id == exam_id


OWN_OVER_AT = sa.case((seats.c.over_at > exams.c.over_at, seats.c.over_at), else_=exams.c.over_at)
_FIELDS: sa.Select[*tuple[Any, ...]] = sa.select(
    exams.c.id,
    IS_PARTICIPANT.label("is_participant"),
    seats.c.started_at,
    seats.c.session,
    seats.c.address,
    sa.func.coalesce(seats.c.extra_min, 0),
    seats.c.extra_from,
    seats.c.has_read.is_(True),
    seats.c.has_worked.is_(True),
    seats.c.opens_at.is_not(None),
    sa.func.coalesce(seats.c.opens_at, exams.c.opens_at),
    sa.func.coalesce(seats.c.closes_at, exams.c.closes_at),
    OWN_OVER_AT,
    *(exams.c[name] for name in Seat._fields if name in exams.c and name not in seats.c),
)
SEATS = _FIELDS.select_from(EXAMS_AND_USERS)
"""The fields of a `Seat`, for every exam and user. Narrow it."""
TAKEN_SEATS = _FIELDS.select_from(exams.join(seats).join(users, users.c.id == seats.c.user_id)).where(
    IS_PARTICIPANT
)
"""The same, for participants only."""

_OWN = SEATS.where(users.c.id == sa.bindparam("user"))
_BY_SLUG = _OWN.where(exams.c.slug == sa.bindparam("slug"))
_HOLD = sa.select(exams.c.id).where(exams.c.slug == sa.bindparam("slug")).with_for_update(read=True)
_ENDS_LATER = exams.c.last_over_at > sa.bindparam("since")
_BY_PROBLEM = (
    _OWN.add_columns(exam_problems.c.problem)
    .join(exam_problems, exam_problems.c.exam_id == exams.c.id)
    .where(
        (exams.c.owner_id.is_(None) & _ENDS_LATER)
        | ((exams.c.owner_id == sa.bindparam("user")) & _ENDS_LATER)
    )
)
_BY_THESE_PROBLEMS = _BY_PROBLEM.where(exam_problems.c.problem.in_(sa.bindparam("slugs", expanding=True)))
_EVER = datetime(1900, 1, 1, tzinfo=UTC)


def no_such_exam(slug: str) -> NotFound:
    return NotFound(msg("exam_missing", "There is no exam {slug!r}.", slug=slug))


def find_seat(connection: sa.Connection, viewer: User, slug: str, *, hold: bool = False) -> Seat:
    """The viewer's seat in an exam that is open to them. `hold` keeps the exam as it is until the commit."""
    if not slug.isprintable():  # PostgreSQL's text cannot hold a NUL
        raise no_such_exam(slug)
    if hold:
        connection.execute(_HOLD, {"slug": slug})
    row = connection.execute(_BY_SLUG, {"user": viewer.id, "slug": slug}).first()
    if row is None:
        raise no_such_exam(slug)
    is_staff = viewer.is_admin
    if viewer.is_staff and not is_staff:
        is_staff = bool(connection.scalar(sa.select(exams.c.id).filter_by(id=row.id).where(staffs(viewer))))
    if not (row.is_participant or is_staff):
        raise no_such_exam(slug)
    if not may_leave_for(viewer, row.id):
        raise Forbidden(CLOSED_IN_LAB)
    return Seat(*row)._replace(is_staff=is_staff)


def seats_by_problem(
    connection: sa.Connection, viewer: User | None, slugs: Collection[str] | None, since: datetime | None
) -> dict[str, list[Seat]]:
    """The viewer's seats in the exams that have these problems, or any, and that end after `since`.

    Exams in which they take no part are included, and other people's mock papers are not.
    """
    found: dict[str, list[Seat]] = {}
    if viewer is None or viewer.is_admin:
        return found
    query = _BY_PROBLEM if slugs is None else _BY_THESE_PROBLEMS
    given = {"user": viewer.id, "since": since or _EVER, "slugs": list(slugs or ())}
    for *fields, problem in connection.execute(query, given):
        found.setdefault(problem, []).append(Seat(*fields))
    return found


def seats_by_user(connection: sa.Connection, exam_id: int, whose: sa.ColumnElement[bool]) -> dict[int, Seat]:
    """The seats of an exam's participants who meet a condition, by user id."""
    theirs = TAKEN_SEATS.add_columns(users.c.id).where(exams.c.id == exam_id, whose)
    return {user_id: Seat(*fields) for *fields, user_id in connection.execute(theirs)}


def change_seat(connection: sa.Connection, exam_id: int, user_id: int, **values: object) -> None:
    insert = upsert(connection, seats).values(exam_id=exam_id, user_id=user_id, **values)
    connection.execute(insert.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_=values))


def note_reading(connection: sa.Connection, seat: Seat, user_id: int) -> None:
    """Records that a participant was there, so that the paper stays readable for them afterwards."""
    if not seat.has_read:
        theirs = seats.update().filter_by(exam_id=seat.exam_id, user_id=user_id)
        connection.execute(theirs.values(has_read=True))


def refresh_end(connection: sa.Connection, exam_id: int) -> None:
    """Works out again when everyone's time is over. The exam's row must be locked."""
    this = exams.c.id == exam_id
    closes_at, late_min = connection.execute(sa.select(exams.c.closes_at, exams.c.late_min).where(this)).one()
    over_at = last_over_at = closes_at + timedelta(minutes=late_min)
    is_apart = seats.c.over_at.is_not(None)
    unusual = TAKEN_SEATS.add_columns(seats.c.user_id, is_apart).where(
        this, (seats.c.extra_min > 0) | is_apart
    )
    for *fields, user_id, sits_apart in connection.execute(unusual).all():
        end = Seat(*fields)._replace(started_at=None).late_until  # however late they start
        last_over_at = max(last_over_at, end)
        if sits_apart:
            change_seat(connection, exam_id, user_id, over_at=end)
        else:
            over_at = max(over_at, end)
    connection.execute(exams.update().where(this).values(over_at=over_at, last_over_at=last_over_at))


def announce_problem(connection: sa.Connection, hub: Hub, slug: str) -> None:
    """Tells the open pages of the exams that have a problem that its texts or its results have changed."""
    has_it = sa.select(exam_problems.c.exam_id).filter_by(problem=slug)
    wanted = sa.select(exams.c.id).where(exams.c.id.in_(has_it), exams.c.owner_id.is_(None))
    if ids := connection.scalars(wanted.order_by(exams.c.id).with_for_update(key_share=True)).all():
        connection.execute(exams.update().where(exams.c.id.in_(ids)).values(revision=exams.c.revision + 1))
        hub.publish(connection, EXAM_CHANGED, ids)
