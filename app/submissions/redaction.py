"""Takes out of a stored result what its reader may not see.

A program chooses its own time, memory and exception, so on a hidden case each could spell out the input.
"""

import math
from collections.abc import Mapping

from app.access import Access
from judge.model.results import CaseResult, Verdict


def rounded_up(figure: int | None) -> int | None:
    """The next power of √2, so that the steps are about 40% apart."""
    return figure and math.ceil(2 ** (math.ceil(2 * math.log2(figure)) / 2))


class Redactor:
    """Redacts one submission's cases, which may arrive in several lots and in any order."""

    def __init__(self, access: Access) -> None:
        self._access = access
        self._cleared: set[int] = set()
        self._first_uncleared = 0  # no hidden case before this position has failed

    def redact(self, cases: Mapping[int, CaseResult]) -> list[CaseResult]:
        """Changes the cases, given by position, and returns them."""
        for case in () if self._access.is_staff else cases.values():
            if case.staff_message is not None:
                case.staff_message = None
        if self._access.sees_hidden_figures:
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
