"""Keeps each problem's counts of judged and accepted submissions, so that lists need not count.

The answers that are given to a quiz during an exam are never counted, since they change with each choice.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import upsert
from app.problems.tables import problems
from app.seats.tables import exam_counts
from app.submissions.tables import IS_QUIZ, submissions
from judge.model.results import Verdict

_UNCOUNTED = Verdict.JE, Verdict.SK  # they say nothing of the program
_ADD = (
    problems.update()
    .where(problems.c.slug == sa.bindparam("key"))
    .values(
        submissions=problems.c.submissions + sa.bindparam("judged"),
        accepted=problems.c.accepted + sa.bindparam("passed"),
    )
)
_TALLY = (
    sa.select(submissions.c.problem, submissions.c.under_exam, submissions.c.verdict, sa.func.count())
    .join_from(submissions, users)
    .where(submissions.c.problem == sa.bindparam("slug"), submissions.c.verdict.is_not(None))
    .where(~users.c.is_service, ~IS_QUIZ | submissions.c.under_exam.is_(None))
    .group_by(submissions.c.problem, submissions.c.under_exam, submissions.c.verdict)
)


def count(connection: sa.Connection, verdicts: Sequence[tuple[str, int | None, Verdict]]) -> None:
    """Adds new verdicts, each given after its problem and the exam that its author was sitting."""
    _add(connection, [(*each, number) for each, number in Counter(verdicts).items()])


def recount(connection: sa.Connection, slugs: Iterable[str]) -> None:
    """Makes these problems' counts again from their submissions."""
    for slug in sorted(slugs):
        connection.execute(problems.update().filter_by(slug=slug).values(submissions=0, accepted=0))
        connection.execute(exam_counts.delete().filter_by(problem=slug))
        _add(connection, connection.execute(_TALLY, {"slug": slug}).tuples().all())


def _add(connection: sa.Connection, tally: Sequence[tuple[str, int | None, Verdict, int]]) -> None:
    """The problems' rows are locked first, and so guard their rows in `exam_counts`."""
    counts = [
        (slug, exam_id, number, number * (verdict == Verdict.AC))
        for slug, exam_id, verdict, number in sorted(tally, key=lambda each: each[0])
        if verdict not in _UNCOUNTED
    ]
    if rows := [{"key": slug, "judged": judged, "passed": passed} for slug, _, judged, passed in counts]:
        connection.execute(_ADD, rows)
    for slug, exam_id, judged, passed in counts:
        if exam_id:
            new = upsert(connection, exam_counts).values((slug, exam_id, judged, passed))
            sums = {name: exam_counts.c[name] + new.excluded[name] for name in ("submissions", "accepted")}
            connection.execute(new.on_conflict_do_update(index_elements=["problem", "exam_id"], set_=sums))
