"""The tables of exams. They lie below problems and submissions, whose access depends on them."""

import sqlalchemy as sa

from app.accounts.tables import classes, users
from app.core.database import Id, Moment, Words, metadata

exams = sa.Table(
    "exams",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("slug", sa.Text, nullable=False, unique=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("owner_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE")),  # of a mock paper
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
    sa.Column("last_over_at", Moment, nullable=False),  # `over_at`, or the end of a later make-up sitting
    sa.Column("weight", sa.Double, nullable=False, server_default="1"),
    sa.Column("rules", sa.Text, nullable=False, server_default="points"),
    sa.Column("freeze_min", sa.Double, nullable=False, server_default="0"),
    sa.Column("access_code", sa.Text),
    sa.Column("addresses", Words, nullable=False, server_default=""),  # networks; with none, any
    sa.Column("languages", Words, nullable=False, server_default=""),  # likewise
    sa.Column("author_id", Id),  # the teacher who made it; none for an admin
    sa.Column("revision", sa.Integer, nullable=False),  # counts the changes that open pages must hear of
    sa.Index(None, "owner_id", "last_over_at"),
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
    # One of the problem's editors put it here, so the exam's staff may see its hidden cases.
    sa.Column("by_editor", sa.Boolean, nullable=False, server_default=sa.true()),
)

exam_classes = sa.Table(
    "exam_classes",
    metadata,
    _exam_key(),
    sa.Column("class_id", Id, sa.ForeignKey(classes.c.id), primary_key=True, index=True),
)

# Whoever is taken out of an exam keeps their row, with their start and their extra time.
seats = sa.Table(
    "exam_seats",
    metadata,
    _exam_key(),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("named", sa.Boolean, nullable=False, server_default=sa.false()),  # among its `participants`
    sa.Column("drawn", sa.Boolean, nullable=False, server_default=sa.false()),  # from a class, or everyone
    sa.Column("chosen", sa.Boolean),  # a teacher added or removed this one pupil, which overrules both
    sa.Column("started_at", Moment),
    sa.Column("session", sa.Text),  # in a lab, the one that holds the seat: see app.seats.gate
    sa.Column("address", sa.Text),  # where that one started
    # They opened the exam, or submitted, while it took their work.
    sa.Column("has_read", sa.Boolean, nullable=False, server_default=sa.false()),
    # They had submitted when the exam was last changed, so no change may show them what it withholds.
    sa.Column("has_worked", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("extra_min", sa.Double, nullable=False, server_default="0"),
    sa.Column("extra_from", Moment),  # set when extra time is given after their deadline
    sa.Column("opens_at", Moment),  # these two are the window of a make-up sitting
    sa.Column("closes_at", Moment),
    sa.Column("over_at", Moment),  # their own end, if the others do not wait for them
)

notices = sa.Table(
    "exam_notices",
    metadata,
    _exam_key(),
    sa.Column("id", sa.Integer, primary_key=True),  # the exam's revision when it was posted
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("before_start", sa.Boolean, nullable=False, server_default=sa.false()),
)

marks = sa.Table(
    "exam_marks",
    metadata,
    _exam_key(),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("problem", sa.Text, primary_key=True),
    sa.Column("score", sa.Double),  # out of 100, so that it follows the problem's points; none for a comment
    sa.Column("comment", sa.Text, nullable=False),
    sa.Column("marked_by", sa.Text, nullable=False),  # a username, which outlasts its account
    sa.Column("marked_at", Moment, nullable=False),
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
IS_PARTICIPANT = sa.func.coalesce(seats.c.chosen, seats.c.named | seats.c.drawn, False, type_=sa.Boolean)
