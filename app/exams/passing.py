"""Whether a mock paper has reached the pass mark."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from app.exams.schemas import ProblemStanding
from app.problems.paths import pass_mark_of
from app.seats import Seat
from judge.model.results import to_hundredths


def passing(
    seat: Seat, standings: Sequence[ProblemStanding], total: float | None, now: datetime
) -> dict[str, Any]:
    """The fields of `Passing`. A paper has not failed while a result may still come in."""
    mark = pass_mark_of(each.points for each in standings) if seat.is_mock else None
    passed = None
    if mark and total is not None:
        if to_hundredths(total) >= mark:
            passed = True
        elif now >= seat.over_at and not any(each.pending for each in standings):
            passed = False
    return {"pass_mark": mark, "passed": passed}
