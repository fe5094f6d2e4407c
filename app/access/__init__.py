"""Who may see and do what. Every read and every run of a problem asks `access_to`.

An exam restricts a problem for its participants by every route, so their practice results, their mock papers
and their other exams show no more of it than the strictest exam that they are sitting.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.access.rights import Right, rights_to
from app.accounts.schemas import User
from app.core.database import NOW
from app.seats import Feedback, Seat, may_leave_for, seats_by_problem
from app.seats.tables import exam_counts, exams
from judge.model.problem import Reveal

# The table belongs to a layer above this one.
_PROBLEMS = sa.table("problems", *map(sa.column, ("slug", "listed", "hidden", "style")))
_QUIZZES = sa.select(_PROBLEMS).where(
    _PROBLEMS.c.style == "quiz", _PROBLEMS.c.slug.in_(sa.bindparam("slugs", expanding=True))
)


class ProblemFacts(NamedTuple):
    """What decides access to one version of a problem."""

    listed: bool
    hidden: bool
    built_in: bool  # it ships with the release, so its hidden cases are public anyway
    is_quiz: bool

    @property
    def is_public(self) -> bool:
        return self.listed and not self.hidden


class Access(NamedTuple):
    may_open: bool  # read the statement, and run; one's own results stay readable without it
    may_practise: bool  # submit outside a teacher's exam, unless `due_in` names one
    due_in: Sequence[Seat]  # the exams that take their work on it now, one of which a submission must name
    under_exam: int | None  # the id of the teacher's exam that withholds the most of their results now
    feedback: Feedback
    sees_samples: bool  # in their own results
    gets_help: bool  # hints on runs, pitfalls, counterexamples, and the reference's output
    solution_is_withheld: bool  # whatever the problem's `reveal` says
    has_allowance: bool  # submissions are rationed, since each tells something of the hidden cases
    sees_hidden_figures: bool  # each hidden case's time, memory and exception
    is_staff: bool  # for this problem: they see its hidden cases and its solution

    @property
    def sees_key(self) -> bool:
        """Whether a quiz's right answers and explanations are shown."""
        return self.may_open and self.feedback is Feedback.FULL and not self.solution_is_withheld

    def sees_solution(self, reveal: Reveal, has_solved: bool) -> bool:
        """Whether the editorial and the reference are shown."""
        is_earned = reveal is Reveal.ALWAYS or (reveal is Reveal.SOLVED and has_solved)
        return self.is_staff or (is_earned and not self.solution_is_withheld)


def access_to(
    viewer: User | None, problem: ProblemFacts, right: Right, seats: Sequence[Seat], now: datetime
) -> Access:
    """`seats` are the viewer's, in the exams that have the problem."""
    is_in_reach = may_leave_for(viewer, None) or any(may_leave_for(viewer, seat.exam_id) for seat in seats)
    if viewer and viewer.is_staff and problem.built_in and problem.is_public:
        right = max(right, Right.INSPECT)
    pending = [seat for seat in seats if now < (seat.last_over_at if problem.is_quiz else seat.over_at)]
    if right < Right.EDIT and any(seat.is_participant for seat in pending):
        right = Right.NONE  # an assistant in one class may be a pupil in another
    is_staff = right >= Right.INSPECT
    if is_staff:
        seats = pending = []
    keeps_secrets = not (is_staff or problem.built_in or (viewer is not None and viewer.is_trusted))
    sitting = [seat for seat in seats if (seat.withholds_answers if problem.is_quiz else seat.withholds)(now)]
    may_practise = problem.is_public or is_staff
    has_sat = any(seat.has_begun(now) and not seat.is_mock for seat in seats)
    may_open = is_in_reach and (may_practise or has_sat or right is Right.OPEN)
    # Someone has yet to sit it, and those who know it already could pass on what they are shown.
    is_awaited = not problem.is_public and any(not seat.is_mock for seat in pending)
    is_sealed = is_awaited and not may_open
    feedback = strictest_feedback(sitting, now, Feedback.SCORE if is_sealed else Feedback.FULL)
    # With few choices, even a score tells which is right. A quiz has no samples, so this shows nothing.
    if problem.is_quiz and (sitting or (is_awaited and right is Right.NONE)):
        feedback = Feedback.SAMPLES
    return Access(
        may_open=may_open,
        may_practise=may_practise,
        due_in=[seat for seat in sitting if seat.takes_work(now) and may_leave_for(viewer, seat.exam_id)],
        under_exam=_strictest_exam(sitting),
        feedback=feedback,
        sees_samples=not is_sealed,
        gets_help=feedback is Feedback.FULL and (bool(sitting) or not is_awaited),
        solution_is_withheld=bool(sitting) or is_awaited,
        has_allowance=keeps_secrets,
        sees_hidden_figures=not keeps_secrets,
        is_staff=is_staff,
    )


def strictest_feedback(seats: Sequence[Seat], now: datetime, most: Feedback = Feedback.FULL) -> Feedback:
    levels = [Feedback(seat.feedback) for seat in seats if seat.withholds(now)]
    return min([most, *levels], key=list(Feedback).index)


def _strictest_exam(sitting: Sequence[Seat]) -> int | None:
    last_first = sorted((seat for seat in sitting if not seat.is_mock), key=lambda seat: seat.over_at)[::-1]
    by_feedback = sorted(last_first, key=lambda seat: list(Feedback).index(Feedback(seat.feedback)))
    return by_feedback[0].exam_id if by_feedback else None


def withheld_count(name: str, slug: sa.ColumnElement[str]) -> sa.ScalarSelect[int]:
    """How many of a problem's `submissions` or `accepted` are results that an exam withholds now."""
    is_limited = (exams.c.feedback != Feedback.FULL.value) & (exams.c.last_over_at > NOW)
    return (
        sa.select(sa.cast(sa.func.coalesce(sa.func.sum(exam_counts.c[name]), 0), sa.BigInteger))
        .join_from(exam_counts, exams, exams.c.id == exam_counts.c.exam_id)
        .where(exam_counts.c.problem == slug, is_limited | (exams.c.freeze_min > 0))
        .scalar_subquery()
    )


def accesses(
    connection: sa.Connection, viewer: User | None, problems: Mapping[str, ProblemFacts], now: datetime
) -> dict[str, Access]:
    """`access_to` each of these problems, by slug."""
    seats, rights = seats_for(connection, viewer, problems, now), rights_to(connection, viewer, problems)
    return {
        slug: access_to(viewer, facts, rights[slug], seats.get(slug, ()), now)
        for slug, facts in problems.items()
    }


def seats_for(
    connection: sa.Connection, viewer: User | None, problems: Mapping[str, ProblemFacts], now: datetime
) -> dict[str, list[Seat]]:
    """The seats that bear on these problems. An exam that is over has no bearing on a public one."""
    all_public = all(facts.is_public for facts in problems.values())
    return seats_by_problem(connection, viewer, problems.keys(), now if all_public else None)


def restricted_problems(connection: sa.Connection, viewer: User | None, now: datetime) -> dict[str, Feedback]:
    """The problems on which the viewer's exams hold back feedback now, for queries that span many."""
    seats = seats_by_problem(connection, viewer, None, now)
    levels = {slug: strictest_feedback(each, now) for slug, each in seats.items()}
    levels |= dict.fromkeys(_sealed_among(connection, viewer, seats, now), Feedback.SAMPLES)
    return {slug: level for slug, level in levels.items() if level is not Feedback.FULL}


def sealed_quizzes(connection: sa.Connection, viewer: User | None, now: datetime) -> list[str]:
    """The quizzes on which the viewer may know nobody's score now."""
    return _sealed_among(connection, viewer, seats_by_problem(connection, viewer, None, now), now)


def _sealed_among(
    connection: sa.Connection, viewer: User | None, seats: Mapping[str, Sequence[Seat]], now: datetime
) -> list[str]:
    rows = connection.execute(_QUIZZES, {"slugs": list(seats)}).all() if seats else []
    facts = {row.slug: ProblemFacts(row.listed, row.hidden, built_in=False, is_quiz=True) for row in rows}
    rights = rights_to(connection, viewer, facts) if facts else {}
    found = {slug: access_to(viewer, each, rights[slug], seats[slug], now) for slug, each in facts.items()}
    return [slug for slug, access in found.items() if access.feedback is Feedback.SAMPLES]


def unscored_problems(connection: sa.Connection, viewer: User | None, now: datetime) -> list[str]:
    """The problems on which the viewer may not know their verdicts now."""
    levels = restricted_problems(connection, viewer, now)
    return [slug for slug, level in levels.items() if level is Feedback.SAMPLES]
