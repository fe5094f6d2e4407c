"""Finds a case's leeway when an output first needs it, for a problem that has not been verified."""

import threading
from itertools import islice
from typing import TYPE_CHECKING

from judge.checking.leeway import are_interchangeable, differing_tokens
from judge.model.blobs import BlobStore
from judge.model.problem import Case, Leeway, Problem
from judge.model.results import Verdict
from judge.rounding.subjects import Subject
from judge.rounding.survey import Survey, can_survey
from judge.tasks.case_runner import CaseRunner
from judge.tasks.task import Outcome

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_LOOKED_AT_TOKENS = 10_000


class SurveyingRunner(CaseRunner):
    """Gives the verdicts that the verified problem would. Right and plainly wrong outputs pay nothing."""

    def __init__(self, problem: Problem, data: BlobStore) -> None:
        super().__init__(problem, data)
        reference = problem.reference and problem.reference.source
        has_leeway = reference and can_survey(problem, reference) and not problem.function
        self._survey = Survey(self, reference) if reference and has_leeway else None
        self._found: dict[tuple[str, str], Leeway | None] = {}
        self._lock = threading.Lock()

    def check(
        self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes, outcome: Outcome
    ) -> Outcome:
        checked = super().check(slot, case, stdin, answer, outcome)
        if checked.verdict is not Verdict.WA or not (case and self._survey):
            return checked
        differing = islice(differing_tokens(checked.output, answer), _LOOKED_AT_TOKENS)
        is_near = any(are_interchangeable((got[0], right[0])) for _, got, right in differing)
        if not is_near or case.name in self.problem.deliberate_ties:
            return checked
        key = case.name, case.input.digest
        with self._lock:
            if key not in self._found:
                self._found[key] = self._survey.examine_now(
                    slot, Subject(case, lambda: (stdin, answer))
                ).leeway
        case = case.model_copy(update={"leeway": self._found[key] or case.leeway})
        return super().check(slot, case, stdin, answer, outcome)
