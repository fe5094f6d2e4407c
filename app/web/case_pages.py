"""Splits a submission's cases into pages, so that a result of thousands stays light."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.seats import Feedback
from app.submissions.schemas import Submission
from judge.model.problem import Case
from judge.model.results import CaseResult

CASES_PER_PAGE = 100


@dataclass(frozen=True)
class NumberedCase:
    number: int
    sample: bool
    group: str | None
    result: CaseResult | None  # None until it has finished

    @property
    def has_failed(self) -> bool:
        return self.result is not None and self.result.has_failed


class CasePages:
    """All the pages, the one to show, and the case to select on it."""

    def __init__(self, cases: Sequence[Case], submission: Submission, wanted: int | None = None) -> None:
        """Unless a page is `wanted`, by its index, the one with the first failed case is shown."""
        by_name = {result.name: result for result in submission.cases}
        numbered = [
            NumberedCase(number, case.sample, case.group, by_name.get(case.name))
            for number, case in enumerate(cases, 1)
            if case.sample or submission.feedback is Feedback.FULL
        ]
        starts = range(0, len(numbered) or 1, CASES_PER_PAGE)
        self.all = [numbered[start : start + CASES_PER_PAGE] for start in starts]
        if wanted is None:
            wanted = next((at for at, case in enumerate(numbered) if case.has_failed), 0) // CASES_PER_PAGE
        self.shown = self.all[min(wanted, len(self.all) - 1)]
        finished = [case for case in self.shown if case.result]
        self.selected = min(finished, key=lambda case: not case.has_failed, default=None)
