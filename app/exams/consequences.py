"""What an edit does to an exam's pupils. It is found by making the edit, and comparing before with after."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.tables import IS_GRADED
from app.exams.lookup import problems_of
from app.exams.rules import marking_of
from app.exams.scoring import Scores, points_for, tally
from app.exams.standings import sees_scoreboard
from app.seats import Feedback, Phase, Seat, seats_by_user
from app.seats.tables import exams
from judge.model.messages import Message, msg
from judge.model.results import to_hundredths

_ALL_SHOWN = len(Feedback)  # more than `full`, since the solutions open too


class Snapshot(NamedTuple):
    seats: dict[int, Seat]  # by user id
    worth: dict[str, float]
    scores: Scores
    weight: float

    def grade(self, user_id: int) -> tuple[float, float]:
        """Their points, and their part in a class's total."""
        earned = sum(
            points_for(most, self.scores.get((user_id, slug), 0)) for slug, most in self.worth.items()
        )
        return to_hundredths(earned), round(self.weight * earned / (sum(self.worth.values()) or 1), 9)

    def shown(self, user_id: int, problem: str, now: datetime) -> int:
        """How much of their results a pupil sees, as a rank."""
        seat = self.seats[user_id]
        is_withheld = problem in self.worth and seat.withholds(now)
        return list(Feedback).index(Feedback(seat.feedback)) if is_withheld else _ALL_SHOWN


class Consequences(NamedTuple):
    """Each is a number of pupils."""

    removed: int = 0
    removed_with_work: int = 0
    added: int = 0
    restarted: int = 0
    interrupted: int = 0
    stopped: int = 0
    shown_more: int = 0
    regraded: int = 0

    def describe(self) -> list[Message]:
        removed = msg(
            "edit_removes",
            "Pupils who lose their seat and their grade: {count}, of whom {worked} have submitted.",
            count=self.removed,
            worked=self.removed_with_work,
        )
        others = (
            msg("edit_adds", "Pupils who gain a seat, and can read the paper: {count}.", count=self.added),
            msg("edit_restarts", "Pupils whose start is erased: {count}.", count=self.restarted),
            msg(
                "edit_interrupts",
                "Pupils at work who must start again in the lab: {count}.",
                count=self.interrupted,
            ),
            msg("edit_stops", "Pupils who can no longer submit: {count}.", count=self.stopped),
            msg("edit_reveals", "Pupils who see results that were withheld: {count}.", count=self.shown_more),
            msg("edit_regrades", "Pupils whose grade changes: {count}.", count=self.regraded),
        )
        counts = (
            self.removed,
            self.added,
            self.restarted,
            self.interrupted,
            self.stopped,
            self.shown_more,
            self.regraded,
        )
        return [message for message, count in zip((removed, *others), counts, strict=True) if count]


def snapshot(connection: sa.Connection, exam_id: int) -> Snapshot:
    exam = connection.execute(exams.select().filter_by(id=exam_id)).one()
    seats = seats_by_user(connection, exam_id, IS_GRADED)
    worth = {each.problem: each.points for each in problems_of(connection, exam_id)}
    scores = tally(connection, marking_of(exam), worth).scores
    return Snapshot(seats, worth, scores, exam.weight)


def compare(before: Snapshot, after: Snapshot, now: datetime) -> Consequences:
    removed = [seat for id, seat in before.seats.items() if id not in after.seats]
    kept = [(id, seat, after.seats[id]) for id, seat in before.seats.items() if id in after.seats]

    def sees_more(id: int, old: Seat, new: Seat) -> bool:
        is_shown_more = any(after.shown(id, slug, now) > before.shown(id, slug, now) for slug in before.worth)
        gains_board = sees_scoreboard(new, now) and not sees_scoreboard(old, now)
        return (old.has_worked and is_shown_more) or (old.opens_at <= now and gains_board)

    def may_work(seat: Seat) -> bool:
        return seat.phase(now) in (Phase.READY, Phase.RUNNING, Phase.LATE)

    def must_enter(old: Seat, new: Seat) -> bool:
        is_at_work = old.takes_work(now) and bool(old.started_at or old.has_read)
        return is_at_work and may_work(new) and new.is_in_lab and not (old.is_in_lab or new.session)

    return Consequences(
        removed=len(removed),
        removed_with_work=sum(seat.has_worked for seat in removed),
        added=sum(id not in before.seats and seat.opens_at <= now for id, seat in after.seats.items()),
        restarted=sum(bool(old.started_at and not new.started_at) for _, old, new in kept),
        interrupted=sum(must_enter(old, new) for _, old, new in kept),
        stopped=sum(may_work(old) and not may_work(new) for _, old, new in kept),
        shown_more=sum(sees_more(*each) for each in kept),
        regraded=sum(before.grade(id) != after.grade(id) for id, _, _ in kept),
    )
