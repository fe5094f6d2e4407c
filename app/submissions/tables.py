from enum import StrEnum

import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import Id, Moment, metadata
from app.problems.tables import versions
from app.seats.tables import exams


class Status(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"


# Narrow, so that lists and grade sheets read few pages. The bulk is in `contents`.
submissions = sa.Table(
    "submissions",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id), nullable=False),
    sa.Column("problem", sa.Text, nullable=False),
    sa.Column("problem_version", sa.Integer, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("rejudges", sa.Integer, nullable=False),  # a result counts only if made since the last one
    sa.Column("attempts", sa.Integer, nullable=False),  # begun and not finished
    sa.Column("verdict", sa.Text),
    sa.Column("score", sa.Double),
    sa.Column("time_ms", sa.Integer),
    sa.Column("memory_kb", sa.Integer),
    sa.Column("mistake", sa.Text),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("judged_at", Moment),
    sa.Column("source_bytes", sa.Integer, nullable=False, server_default="0"),
    sa.Column("result_bytes", sa.Integer, nullable=False, server_default="0"),
    # On any case: after an earlier failure the verdict is not JE, yet the score may be too low.
    # A cancelled rejudge counts as one too, as does work that ended because its author was disabled.
    sa.Column("has_judge_error", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("exam_id", Id, sa.ForeignKey(exams.c.id)),
    sa.Column("late", sa.Boolean, nullable=False, server_default=sa.false()),
    # A first judging that ends in a compile error or a judge error gives the attempt back.
    sa.Column("uses_attempt", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("under_exam", Id),  # an exam with this problem that its author was sitting at the time
    sa.ForeignKeyConstraint(["problem", "problem_version"], [versions.c.slug, versions.c.version]),
    # One for each way to filter a list, so that any page is a short walk down an index.
    sa.Index(None, "user_id", "id"),
    sa.Index(None, "user_id", "problem", "id"),
    sa.Index(None, "problem", "id"),
    sqlite_autoincrement=True,  # or a deleted one's id would be used again, and could get its result
)

BY_IDS = submissions.c.id.in_(sa.bindparam("ids", expanding=True))
QUIZ = "quiz"  # the language of a submission that holds answers
IS_QUIZ = submissions.c.language == QUIZ
IS_PENDING = submissions.c.verdict.is_(None)
_JUDGED, _NAMED = submissions.c.verdict.is_not(None), submissions.c.mistake.is_not(None)
for _condition, _name, _columns in (
    (IS_PENDING, "pending", ("user_id", "rejudges")),
    (_JUDGED, "verdict", ("verdict", "id")),
    (_JUDGED, "user_verdict", ("user_id", "verdict", "id")),
    (_JUDGED, "problem_verdict", ("problem", "verdict", "id")),
    (_JUDGED, "user_problem_verdict", ("user_id", "problem", "verdict", "id")),
    (_NAMED, "mistake", ("problem", "mistake", "user_id")),
    (submissions.c.exam_id.is_not(None), "exam", ("exam_id", "user_id", "problem", "late", "score")),
):
    sa.Index(
        f"ix_submissions_{_name}",
        *(submissions.c[column] for column in _columns),
        sqlite_where=_condition,
        postgresql_where=_condition,
    )

contents = sa.Table(
    "submission_contents",
    metadata,
    sa.Column("id", Id, sa.ForeignKey(submissions.c.id), primary_key=True, autoincrement=False),
    sa.Column("source", sa.LargeBinary, nullable=False),  # UTF-8; PostgreSQL's text cannot hold a NUL
    sa.Column("result", sa.Text),  # JSON: a judge.model.results.Findings
)

increments = sa.Table(
    "submission_increments",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("submission", Id, sa.ForeignKey(submissions.c.id), nullable=False),
    sa.Column("body", sa.Text, nullable=False),  # JSON: an Increment; deleted once there is a result
    sa.Index(None, "submission", "id"),
)

allowances = sa.Table(
    "allowances",
    metadata,
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id), primary_key=True),
    sa.Column("problem", sa.Text, primary_key=True),
    sa.Column("full_at", Moment, nullable=False),
)
