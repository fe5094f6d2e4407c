"""What one submission earns under each set of rules. Of a pupil's, the one that earns most counts."""

from typing import NamedTuple

import sqlalchemy as sa

from app.exams.lookup import ExamRow
from app.seats import Rules, Seat
from app.submissions.tables import submissions
from judge.model.results import Verdict

_later = submissions.alias("later")
_IS_LAST = ~sa.exists().correlate(submissions).where(
    *(_later.c[name] == submissions.c[name] for name in ("exam_id", "user_id", "problem")),
    _later.c.id > submissions.c.id,
)


def _score_if(counts: sa.ColumnElement[bool]) -> sa.ColumnElement[float]:
    return submissions.c.score * sa.case((counts, 1), else_=0)  # it stays null until it is judged


_SCORES = {
    Rules.POINTS: submissions.c.score,
    Rules.OI: _score_if(_IS_LAST),
    Rules.ICPC: _score_if(submissions.c.verdict == Verdict.AC.value),
}


class Marking(NamedTuple):
    """How an exam values its submissions."""

    exam_id: int
    score: sa.ColumnElement[float]  # a submission's, out of 100 and before any late penalty
    late_share: float  # the part of its score that late work keeps

    @property
    def earned(self) -> sa.ColumnElement[float]:
        return self.score * sa.case((submissions.c.late, sa.literal(self.late_share, sa.Double)), else_=1)


def marking_of(exam: ExamRow | Seat) -> Marking:
    exam_id = exam.exam_id if isinstance(exam, Seat) else exam.id
    return Marking(exam_id, _SCORES[Rules(exam.rules)], 1 - exam.late_penalty / 100)
