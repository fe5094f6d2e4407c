"""The tables of exams. They lie below problems and submissions, whose access depends on them."""

import sqlalchemy as sa

from app.accounts.memberships import memberships
from app.accounts.tables import IS_PUPIL, users
from app.core.database import Id, Moment, metadata

exams = sa.Table(
    "exams",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("slug", sa.Text, nullable=False, unique=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("owner_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE")),
    sa.Column("opens_at", Moment, nullable=False),
    sa.Column("closes_at", Moment, nullable=False),
    sa.Column("over_at", Moment, nullable=False),  # the close, plus the longest extra time and `late_min`
    sa.Column("duration_min", sa.Double),
    sa.Column("late_min", sa.Double, nullable=False),
    sa.Column("late_penalty", sa.Double, nullable=False),  # in percent
    sa.Column("feedback", sa.Text, nullable=False),
    sa.Column("max_submissions", sa.Integer, nullable=False),
    sa.Column("open_scoreboard", sa.Boolean, nullable=False),
    sa.Column("for_everyone", sa.Boolean, nullable=False),
    sa.Column("open_to_all", sa.Boolean, nullable=False, server_default=sa.false()),
    # When it opens and closes in fact: a time that was already past when it was set counts from then.
    sa.Column("opened_at", Moment, nullable=False),
    sa.Column("closed_at", Moment),  # never null, but SQLite cannot add such a column
    sa.Column("revision", sa.Integer, nullable=False),  # counts the changes that open pages must hear of
    sa.Index(None, "owner_id", "over_at"),
    sqlite_autoincrement=True,
)


def _exam_key() -> sa.Column[int]:
    """The first column of a table whose rows belong to an exam, and go with it."""
    return sa.Column("exam_id", Id, sa.ForeignKey(exams.c.id, ondelete="CASCADE"), primary_key=True)


exam_problems = sa.Table(
    "exam_problems",
    metadata,
    _exam_key(),
    sa.Column("problem", sa.Text, sa.ForeignKey("problems.slug"), primary_key=True),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("points", sa.Double, nullable=False),
)

exam_classes = sa.Table(
    "exam_classes", metadata, _exam_key(), sa.Column("class_name", sa.Text, primary_key=True)
)

# A participant has a row only once there is something to say of them.
seats = sa.Table(
    "exam_seats",
    metadata,
    _exam_key(),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("named", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("started_at", Moment),
    sa.Column("extra_min", sa.Double, nullable=False, server_default="0"),
)

notices = sa.Table(
    "exam_notices",
    metadata,
    _exam_key(),
    sa.Column("id", sa.Integer, primary_key=True),  # the exam's revision when it was posted
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)

# The part of a problem's statistics that comes from people who were sitting an exam. It has no foreign key,
# since a worker that holds submissions must not wait for an exam's row.
exam_counts = sa.Table(
    "exam_counts",
    metadata,
    sa.Column("problem", sa.Text, primary_key=True),
    sa.Column("exam_id", Id, primary_key=True),
    sa.Column("submissions", Id, nullable=False),
    sa.Column("accepted", Id, nullable=False),
)

EXAMS_AND_USERS = exams.join(users, sa.true()).outerjoin(
    seats, (seats.c.exam_id == exams.c.id) & (seats.c.user_id == users.c.id)
)
_IS_FOR_EVERYONE = exams.c.for_everyone & (users.c.created_at <= exams.c.opened_at)
_IS_FOR_THE_CLASS = (
    sa.exists()
    .where(exam_classes.c.exam_id == exams.c.id, exam_classes.c.class_name == memberships.c.class_name)
    .correlate_except(exam_classes)
)
_WAS_A_MEMBER_MEANWHILE = (
    sa.exists()
    .where(
        memberships.c.user_id == users.c.id,
        memberships.c.joined_at <= exams.c.closed_at,
        memberships.c.left_at.is_(None) | (memberships.c.left_at > exams.c.opened_at),
        _IS_FOR_EVERYONE | _IS_FOR_THE_CLASS,
    )
    .correlate_except(memberships)
)
IS_PARTICIPANT = seats.c.named.is_(True) | (
    IS_PUPIL & ((_IS_FOR_EVERYONE & exams.c.open_to_all) | _WAS_A_MEMBER_MEANWHILE)
)
"""A condition on the rows of `EXAMS_AND_USERS`. Once an exam has closed, no change of class alters it."""
