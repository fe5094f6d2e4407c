"""Marks and comments by hand. Each is for a pupil and a problem, so no rejudge alters it."""

from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.accounts.logic import name_key
from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import Database, upsert
from app.core.errors import Forbidden, Invalid, NotFound
from app.core.failures import about
from app.exams.changes import announce
from app.exams.lookup import find_exam, find_participant, ids_of, problems_of, pupils_of
from app.exams.rules import marking_of
from app.exams.schemas import Mark, NewMark, PupilsMark
from app.exams.scoring import counted_submissions, points_for
from app.problems.catalog import Catalog
from app.queue.hub import Hub
from app.seats.tables import exam_problems, marks
from app.submissions.grades import FULL_SCORE
from app.submissions.reading import get_submissions
from app.submissions.schemas import Submission
from judge.model.messages import msg

_MARKS = (
    sa.select(marks, users.c.username, exam_problems.c.points.label("worth"))
    .join_from(marks, users)
    .join(
        exam_problems,
        (exam_problems.c.exam_id == marks.c.exam_id) & (exam_problems.c.problem == marks.c.problem),
    )
    .where(marks.c.exam_id == sa.bindparam("exam"))
    .order_by(users.c.username_key, exam_problems.c.position)
)
_OF_ONE = _MARKS.where(marks.c.user_id == sa.bindparam("user"))


class Paper(NamedTuple):
    """One pupil's work in an exam, for whoever marks it."""

    username: str
    counted: dict[str, Submission]  # by problem, like the next two
    marks: dict[str, Mark]
    scores: dict[str, float]
    next_username: str | None


def get_paper(catalog: Catalog, viewer: User, slug: str, username: str, locale: str) -> Paper:
    with catalog.database.read() as connection:
        exam_id = find_exam(connection, viewer, slug).id
        pupil, seat = find_participant(connection, viewer, exam_id, username)
        best = counted_submissions(connection, marking_of(seat), [pupil.id])
        later = pupils_of(exam_id, viewer).where(users.c.username_key > name_key(pupil.username))
        following = connection.execute(later.order_by(users.c.username_key).limit(1)).first()
        found = marks_of(connection, exam_id, pupil.id)
    ids, scores = [each.id for each in best], {each.problem: each.score for each in best}
    counted = {each.problem: each for each in get_submissions(catalog, viewer, ids, locale)}
    return Paper(pupil.username, counted, found, scores, following.username if following else None)


def marks_of(connection: sa.Connection, exam_id: int, user_id: int) -> dict[str, Mark]:
    """A pupil's marks, by problem."""
    rows = connection.execute(_OF_ONE, {"exam": exam_id, "user": user_id})
    return {row.problem: Mark(**row._mapping, points=_points(row)) for row in rows}


def list_marks(database: Database, viewer: User, slug: str) -> list[PupilsMark]:
    with database.read() as connection:
        id = find_exam(connection, viewer, slug).id
        rows = connection.execute(
            _MARKS.where(marks.c.user_id.in_(ids_of(pupils_of(id, viewer)))), {"exam": id}
        )
        return [PupilsMark(**row._mapping, points=_points(row)) for row in rows]


def set_mark(
    database: Database,
    hub: Hub,
    viewer: User,
    slug: str,
    username: str,
    problem: str,
    given: NewMark,
    now: datetime,
) -> Mark:
    """Replaces both the points and the comment. A mark with neither is removed."""
    with database.write() as connection:
        exam_id = find_exam(connection, viewer, slug, lock=True).id
        pupil, _ = find_participant(connection, viewer, exam_id, username)
        if pupil.id == viewer.id:
            raise Forbidden(msg("mark_own_work", "You cannot mark your own work."))
        worth = {each.problem: each.points for each in problems_of(connection, exam_id)}.get(problem)
        if worth is None:
            raise NotFound(
                msg("problem_not_in_exam", "The problem {slug} is not part of this exam.", slug=problem)
            )
        if given.points is not None and given.points > worth:
            raise Invalid(
                about("points", msg("mark_too_high", "must be at most {most}", most=f"{worth:.10g}"))
            )
        key = {"exam_id": exam_id, "user_id": pupil.id, "problem": problem}
        score = given.points and FULL_SCORE * given.points / worth
        values = {"score": score, "comment": given.comment, "marked_by": viewer.username, "marked_at": now}
        if score is None and not given.comment:
            connection.execute(marks.delete().filter_by(**key))
        else:
            new = upsert(connection, marks).values(key | values)
            connection.execute(new.on_conflict_do_update(index_elements=list(key), set_=values))
        announce(connection, hub, exam_id)
    return Mark(**vars(given), marked_by=viewer.username, marked_at=now)


def _points(row: sa.Row[Any]) -> float | None:
    return None if row.score is None else points_for(row.worth, row.score)
