"""A class's term: its pupils by its exams, with weighted totals, and its commonest mistakes."""

from collections.abc import Callable, Collection
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel, Field

from app.access import unscored_problems
from app.accounts.memberships import find_class
from app.accounts.schemas import User
from app.accounts.tables import AS_PUPIL, IS_CURRENT, IS_GRADED, classes, memberships, users
from app.core.database import Database
from app.exams.lookup import ExamRow
from app.exams.rules import marking_of
from app.exams.scoring import Scores, points_for, settled_scores, tally
from app.problems.catalog import Catalog
from app.problems.reading import titles_of
from app.seats import Phase
from app.seats.staffing import WAS_A_MEMBER, staffs
from app.seats.tables import IS_PARTICIPANT, exam_classes, exam_problems, exams, seats
from app.submissions.reports import mistake_hints
from app.submissions.schemas import MistakeCount, Points
from app.submissions.scope import practice_of, visible_to
from app.submissions.sheets import Sheet, SheetRow
from app.submissions.tables import submissions

_COMMONEST = 10
_WORTH = sa.select(exam_problems.c.problem, exam_problems.c.points).filter_by(exam_id=sa.bindparam("exam"))
_SITTING = (
    sa.select(seats.c.user_id, seats.c.started_at.is_not(None))
    .select_from(exams.join(seats).join(memberships, memberships.c.user_id == seats.c.user_id))
    .where(exams.c.id == sa.bindparam("exam"), memberships.c.class_id == sa.bindparam("class"))
    .where(
        IS_PARTICIPANT,
        WAS_A_MEMBER,
        sa.func.coalesce(seats.c.opens_at, exams.c.opens_at) <= sa.bindparam("now"),
    )
)


class TermExam(BaseModel):
    slug: str
    title: str
    points: float
    weight: float
    phase: Phase = Field(description="`upcoming`, `running` or `over`, for the class as a whole.")
    closes_at: datetime
    mean: Points | None = Field(description="Of the percentages of the pupils who are listed.")
    not_begun: list[str] = Field(description="Who has a seat, and has neither started nor submitted.")
    pending: int = Field(description="Submissions that wait to be judged or rejudged.")


class TermRow(BaseModel):
    username: str
    name: str
    has_left: bool
    points: dict[str, Points | None] = Field(
        description="By exam, for those that have opened for them. Null while an exam withholds it from you."
    )
    total: Points | None = Field(description="The mean of their percentages, by weight.")


class Term(BaseModel):
    name: str
    exams: list[TermExam]
    items: list[TermRow]


class ClassMistake(MistakeCount):
    problem: str
    title: str


class _Work(NamedTuple):
    scores: Scores
    begun: Collection[int] = ()
    pending: int = 0


_WorkIn = Callable[[ExamRow, Collection[str]], _Work | None]
"""The work on an exam's problems, or None if its scores are withheld."""


def get_term(database: Database, viewer: User, name: str, now: datetime) -> Term:
    """The grades so far."""
    with database.read() as connection:
        found = find_class(connection, viewer, name)
        whose = _ever_in(found.id)
        return _term(connection, found.id, found.name, staffs(viewer), now, _so_far(connection, whose))


def own_terms(database: Database, user: User, now: datetime) -> list[Term]:
    """The user's own row in each class that they are in, or that has a grade of theirs."""
    own = (
        sa.select(classes.c.id, classes.c.name)
        .join(memberships)
        .where(memberships.c.user_id == user.id, AS_PUPIL)
    )
    seated = exams.c.id.in_(
        sa.select(seats.c.exam_id).where(seats.c.user_id == user.id, IS_PARTICIPANT).correlate(None)
    )
    with database.read() as connection:
        so_far, withheld = _so_far(connection, [user.id]), set(unscored_problems(connection, user, now))

        def work_in(exam: ExamRow, problems: Collection[str]) -> _Work | None:
            return so_far(exam, problems) if withheld.isdisjoint(problems) else None

        terms = [
            _term(connection, id, name, seated, now, work_in, users.c.id == user.id)
            for id, name in connection.execute(own.order_by(memberships.c.joined_at.desc())).all()
        ]
    return [term for term in terms if term.items]


def grade_sheet(catalog: Catalog, viewer: User, name: str, now: datetime) -> Sheet:
    """Raises Conflict while a result could change a grade."""
    with catalog.database.read() as connection:
        found = find_class(connection, viewer, name)

        def work_in(exam: ExamRow, _: Collection[str]) -> _Work:
            sitting = sa.select(seats.c.user_id).where(seats.c.exam_id == exam.id, IS_PARTICIPANT)
            whose = sitting.where(seats.c.user_id.in_(_ever_in(found.id)))
            return _Work(settled_scores(catalog, marking_of(exam), whose))

        term = _term(connection, found.id, found.name, staffs(viewer), now, work_in)
    rows = [
        SheetRow(
            row.username, row.name, [term.name], [row.points.get(each.slug) for each in term.exams], row.total
        )
        for row in term.items
    ]
    titles = {
        exam.slug: f"{exam.title} ({exam.points:g}, \N{MULTIPLICATION SIGN}{exam.weight:g})"
        for exam in term.exams
    }
    return Sheet(term.name, term.name, titles, rows)


def common_mistakes(catalog: Catalog, viewer: User, name: str, locale: str) -> list[ClassMistake]:
    """The known mistakes that the most pupils made, in the class's exams or in practice."""
    makers, made = sa.func.count(submissions.c.user_id.distinct()), sa.func.count()
    group = submissions.c.problem, submissions.c.mistake
    with catalog.database.read() as connection:
        id = find_class(connection, viewer, name).id
        in_exams = submissions.c.exam_id.in_(sa.select(exam_classes.c.exam_id).filter_by(class_id=id))
        rows = connection.execute(
            sa.select(*group, makers, made)
            .where(submissions.c.user_id.in_(_ever_in(id)), submissions.c.mistake.is_not(None))
            .where(in_exams | practice_of([id]), visible_to(viewer))
            .group_by(*group)
            .order_by(makers.desc(), made.desc(), *group)
            .limit(_COMMONEST)
        ).all()
        titles = titles_of(connection, {row.problem for row in rows}, locale)
    hints = {slug: mistake_hints(catalog, slug, locale) for slug in titles}
    return [
        ClassMistake(
            problem=slug,
            title=titles[slug],
            mistake=mistake,
            hint=hints[slug].get(mistake),
            users=count,
            submissions=times,
        )
        for slug, mistake, count, times in rows
    ]


def _ever_in(class_id: int) -> sa.Select[int]:
    return (
        sa.select(memberships.c.user_id).where(memberships.c.class_id == class_id, AS_PUPIL).correlate(None)
    )


def _so_far(connection: sa.Connection, whose: sa.Select[int] | list[int]) -> _WorkIn:
    def work_in(exam: ExamRow, problems: Collection[str]) -> _Work:
        found = tally(connection, marking_of(exam), problems, whose)
        return _Work(found.scores, found.made.keys() | {id for id, _ in found.marked}, found.pending.total())

    return work_in


def _term(
    connection: sa.Connection,
    class_id: int,
    name: str,
    which_exams: sa.ColumnElement[bool],
    now: datetime,
    work_in: _WorkIn,
    *which_pupils: sa.ColumnElement[bool],
) -> Term:
    """A pupil's total has only the exams that have opened for them, so a newcomer gets no 0 for the past."""
    its_own = exams.c.id.in_(sa.select(exam_classes.c.exam_id).filter_by(class_id=class_id))
    people = sa.select(users.c.id, users.c.username, users.c.name, IS_CURRENT.label("stays")).join(
        memberships
    )
    people = people.where(memberships.c.class_id == class_id, AS_PUPIL, IS_GRADED, *which_pupils)
    pupils = {row.id: row for row in connection.execute(people.order_by(users.c.username_key))}
    points: dict[int, dict[str, float | None]] = {id: {} for id in pupils}
    columns = []
    for exam in connection.execute(
        exams.select().where(its_own, which_exams).order_by("opens_at", "id")
    ).all():
        worth = dict(connection.execute(_WORTH, {"exam": exam.id}).tuples().all())
        sitting = connection.execute(_SITTING, {"exam": exam.id, "class": class_id, "now": now})
        started = {id: has_started for id, has_started in sitting if id in pupils}
        work, most = work_in(exam, worth), sum(worth.values())
        earned = {
            id: sum(points_for(each, work.scores.get((id, slug), 0)) for slug, each in worth.items())
            if work
            else None
            for id in started
        }
        for id, total in earned.items():
            points[id][exam.slug] = total
        shares = [100 * total / most for total in earned.values() if total is not None and most]
        absent = {id for id in started if work and not (started[id] or id in work.begun)}
        columns.append(
            TermExam(
                **exam._mapping,
                points=most,
                phase=Phase.UPCOMING
                if now < exam.opens_at
                else Phase.RUNNING
                if now < exam.over_at
                else Phase.OVER,
                mean=fmean(shares) if shares else None,
                not_begun=[pupil.username for id, pupil in pupils.items() if id in absent],
                pending=work.pending if work else 0,
            )
        )
    rows = [
        TermRow(
            **pupil._mapping, has_left=not pupil.stays, points=points[id], total=_total(columns, points[id])
        )
        for id, pupil in pupils.items()
        if pupil.stays or points[id]
    ]
    return Term(name=name, exams=columns, items=rows)


def _total(columns: list[TermExam], points: dict[str, float | None]) -> float | None:
    counted = [exam for exam in columns if exam.slug in points and exam.points and exam.weight]
    shares = [100 * earned / exam.points for exam in counted if (earned := points[exam.slug]) is not None]
    return (
        fmean(shares, [exam.weight for exam in counted]) if counted and len(shares) == len(counted) else None
    )
