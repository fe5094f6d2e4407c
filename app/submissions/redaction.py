"""Takes out of a stored result what its reader may not see.

A program chooses its own time, memory and exception, so on a hidden case each could spell out the input.
"""

import math
from collections.abc import Mapping
from typing import Any

from app.access import Access
from app.seats import Feedback
from judge.model.results import CaseResult, FirstFailure, Verdict


def rounded_up(figure: int | None) -> int | None:
    """The next power of √2, so that the steps are about 40% apart."""
    return figure and math.ceil(2 ** (math.ceil(2 * math.log2(figure)) / 2))


def redact_summary(stored: Mapping[str, Any], access: Access) -> dict[str, Any]:
    summary = dict(stored, feedback=access.feedback, rounded=not access.sees_hidden_figures)
    if not access.sees_hidden_figures:
        summary.update(time_ms=rounded_up(stored["time_ms"]), memory_kb=rounded_up(stored["memory_kb"]))
    if access.feedback is not Feedback.FULL:
        summary.update(time_ms=None, memory_kb=None, mistake=None)
    if access.feedback is Feedback.SAMPLES and stored["verdict"] != Verdict.CE:  # which comes before any case
        summary.update(verdict=None, score=None)
    return summary


class Redactor:
    """Redacts one submission's cases, which may arrive in several lots and in any order."""

    def __init__(self, access: Access) -> None:
        self.access = access
        self._samples: set[str] = set()
        self._cleared: set[int] = set()
        self._first_uncleared = 0  # no hidden case before this position has failed

    def redact(self, cases: Mapping[int, CaseResult]) -> list[CaseResult]:
        """Changes the cases, given by position, and returns those that may be seen."""
        if self.access.feedback is not Feedback.FULL:
            cases = {at: case for at, case in cases.items() if case.sample and self.access.sees_samples}
            self._samples.update(case.name for case in cases.values())
        for case in () if self.access.is_staff else cases.values():
            if case.staff_message is not None:
                case.staff_message = None
        if self.access.sees_hidden_figures:
            return list(cases.values())
        self._cleared.update(
            at for at, case in cases.items() if case.sample or case.verdict in (Verdict.AC, Verdict.SK)
        )
        while self._first_uncleared in self._cleared:
            self._cleared.remove(self._first_uncleared)
            self._first_uncleared += 1
        for position, case in cases.items():
            if not case.sample:
                error = case.error if position == self._first_uncleared else None
                vars(case).update(time_ms=None, memory_kb=None, error=error)
        return list(cases.values())

    def redact_failure(self, failure: FirstFailure | None) -> FirstFailure | None:
        """Call it after `redact`. In an exam only a sample's failure shows, and without its hint."""
        if failure is None or self.access.feedback is Feedback.FULL:
            return failure
        return failure.model_copy(update={"hint": None}) if failure.case in self._samples else None
