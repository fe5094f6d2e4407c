"""A seat is one user's place in one exam: whether they take part, and when their time runs."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import upsert
from app.core.errors import NotFound
from app.seats.tables import EXAMS_AND_USERS, IS_PARTICIPANT, exam_problems, exams, seats
from judge.model.messages import msg


class Feedback(StrEnum):
    """What a result shows, from the least to the most."""

    SAMPLES = "samples"  # the samples alone
    SCORE = "score"  # and the overall verdict and score
    FULL = "full"  # all that practice shows


class Phase(StrEnum):
    UPCOMING = "upcoming"
    READY = "ready"  # it is open, and their duration runs once they start
    RUNNING = "running"
    LATE = "late"  # their deadline has passed, and late work is still taken
    WAITING = "waiting"  # their time is over, and another's is not
    OVER = "over"


def late_share_of(penalty: float) -> float:
    """The part of its score that late work keeps."""
    return 1 - penalty / 100


class Seat(NamedTuple):
    exam_id: int
    is_participant: bool
    started_at: datetime | None
    extra_min: float
    # The rest are columns of the exam.
    slug: str
    title: str
    owner_id: int | None
    opens_at: datetime
    closes_at: datetime
    over_at: datetime
    duration_min: float | None
    late_min: float
    late_penalty: float
    feedback: str
    max_submissions: int
    open_scoreboard: bool
    revision: int

    @property
    def is_mock(self) -> bool:
        return self.owner_id is not None

    @property
    def deadline(self) -> datetime:
        """The last moment for work that is on time. Extra time runs past the close."""
        end = self.closes_at
        if self.duration_min and self.started_at:
            end = min(end, self.started_at + timedelta(minutes=self.duration_min))
        return end + timedelta(minutes=self.extra_min)

    @property
    def late_until(self) -> datetime:
        return self.deadline + timedelta(minutes=self.late_min)

    @property
    def late_share(self) -> float:
        return late_share_of(self.late_penalty)

    def phase(self, now: datetime) -> Phase:
        if now < self.opens_at:
            return Phase.UPCOMING
        if now >= self.over_at:
            return Phase.OVER
        if now >= self.late_until:
            return Phase.WAITING
        if self.duration_min and not self.started_at:
            return Phase.READY
        return Phase.RUNNING if now < self.deadline else Phase.LATE

    def has_begun(self, now: datetime) -> bool:
        """Whether they have been given the problems."""
        return self.is_participant and now >= self.opens_at and bool(self.started_at or not self.duration_min)

    def takes_work(self, now: datetime) -> bool:
        return self.is_participant and self.phase(now) in (Phase.RUNNING, Phase.LATE)


SEATS = sa.select(
    exams.c.id,
    IS_PARTICIPANT.label("is_participant"),
    seats.c.started_at,
    sa.func.coalesce(seats.c.extra_min, 0),
    *(exams.c[name] for name in Seat._fields if name in exams.c),
).select_from(EXAMS_AND_USERS)
"""The fields of a `Seat`, for every exam and user. Narrow it."""

_OWN = SEATS.where(users.c.id == sa.bindparam("user"))
_BY_SLUG = _OWN.where(exams.c.slug == sa.bindparam("slug"))
_HOLD = sa.select(exams.c.id).where(exams.c.slug == sa.bindparam("slug")).with_for_update(read=True)
_ENDS_LATER = exams.c.over_at > sa.bindparam("since")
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
    if row is None or not (row.is_participant or viewer.is_admin):
        raise no_such_exam(slug)
    return Seat(*row)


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


def change_seat(connection: sa.Connection, exam_id: int, user_id: int, **values: object) -> None:
    insert = upsert(connection, seats).values(exam_id=exam_id, user_id=user_id, **values)
    connection.execute(insert.on_conflict_do_update(index_elements=["exam_id", "user_id"], set_=values))


def refresh_end(connection: sa.Connection, exam_id: int) -> None:
    """Works out again when everyone's time is over. The exam's row must be locked."""
    this = exams.c.id == exam_id
    extended = connection.execute(SEATS.where(this, seats.c.extra_min > 0, IS_PARTICIPANT))
    extra_min = max((Seat(*row).extra_min for row in extended), default=0)
    closes_at, late_min = connection.execute(sa.select(exams.c.closes_at, exams.c.late_min).where(this)).one()
    over_at = closes_at + timedelta(minutes=extra_min) + timedelta(minutes=late_min)
    connection.execute(exams.update().where(this).values(over_at=over_at, revision=exams.c.revision + 1))


def vacate(connection: sa.Connection, user_id: int) -> None:
    """Takes back a user's extra time before they are deleted, so that no exam waits for them."""
    extended = sa.select(seats.c.exam_id).where(seats.c.user_id == user_id, seats.c.extra_min > 0)
    locked = sa.select(exams.c.id).where(exams.c.id.in_(extended)).order_by(exams.c.id)
    for exam_id in connection.scalars(locked.with_for_update(key_share=True)).all():
        change_seat(connection, exam_id, user_id, extra_min=0)
        refresh_end(connection, exam_id)


def hand_over_seats(connection: sa.Connection, old_id: int, new_id: int) -> None:
    """Moves what teachers gave a username, its places by name and its extra time, to its new account."""
    theirs = seats.c.user_id == old_id
    given = sa.select(seats.c.exam_id, sa.literal(new_id), seats.c.named, seats.c.extra_min).where(theirs)
    connection.execute(seats.insert().from_select(["exam_id", "user_id", "named", "extra_min"], given))
    connection.execute(seats.update().where(theirs).values(named=False))
