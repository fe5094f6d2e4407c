"""Sorts wrong programs by how they fail: under a known mistake, or into groups that fail alike.

A program joins the largest group whose first member it agrees with, by the test that names mistakes. So that
member, once it is a known mistake, names the rest. Only the cases whose output matters are run again.
"""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from judge.model.problem import Case
from judge.model.results import CaseResult, Hint, Verdict
from judge.sandbox.model import MIB, CompileError, Program
from judge.scheduling.scheduler import on_slot, on_slots
from judge.tasks.case_runner import CaseRunner
from judge.tutor.diagnosis import Behaviour, Diagnoser

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

BUDGET_S = 600.0
# Past either of these, the smallest group takes no more members.
_MOST_OPEN_GROUPS = 200
_MOST_KEPT_BYTES = 32 * MIB

Failures = dict[str, Behaviour]


class Attempt(NamedTuple):
    """A program that was judged wrong."""

    id: int
    source: str
    language: str
    cases: Sequence[CaseResult]  # in the problem's order


@dataclass(eq=False)
class _Group:
    members: list[int]
    failures: Failures  # of the first member


class Sorter:
    """Is given attempts one at a time, and keeps only what it needs to sort the next."""

    def __init__(self, runner: CaseRunner, budget_s: float = BUDGET_S) -> None:
        self.named: dict[int, Hint] = {}
        self.groups: list[list[int]] = []  # of ids
        self.ungrouped: list[int] = []  # they fail in a way that could be any slip
        self._runner = runner
        self._diagnoser = Diagnoser(runner)
        self._open: list[_Group] = []
        self._sorted_as: dict[bytes, Hint | list[int]] = {}  # by the digest of a program
        self._left_s = budget_s

    @property
    def is_out_of_time(self) -> bool:
        return self._left_s <= 0

    async def add(self, attempt: Attempt) -> None:
        """Sorts the attempt, unless time runs out first."""
        digest = hashlib.sha256(f"{attempt.language} {attempt.source}".encode()).digest()
        if digest not in self._sorted_as:
            began = time.monotonic()
            failures = await self._failures(attempt, deadline=began + self._left_s)
            if failures is not None:
                hint = await self._diagnoser.name(failures)
                self._sorted_as[digest] = hint or await on_slot(lambda _: self._group_for(failures))
            self._left_s -= time.monotonic() - began
        sorted_as = self._sorted_as.get(digest)
        if isinstance(sorted_as, Hint):
            self.named[attempt.id] = sorted_as
        elif sorted_as is not None:
            sorted_as.append(attempt.id)

    async def _failures(self, attempt: Attempt, deadline: float) -> Failures | None:
        """How it fails each case that the diagnoser compares. None if that is not known by the deadline."""
        runner, failures, to_run = self._runner, Failures(), []
        for case, result in zip(runner.problem.cases, attempt.cases, strict=True):
            if not (result.has_failed and self._diagnoser.compares(case)):
                continue
            if result.verdict is Verdict.WA or (result.verdict is Verdict.RE and case.sample):
                to_run.append(case)
            else:
                cause = result.error.type if result.error and result.verdict is Verdict.RE else None
                failures[case.name] = Behaviour(result.verdict, cause=cause)
        if not to_run:
            return failures
        try:
            program = await on_slot(lambda slot: slot.compile(attempt.language, attempt.source))
        except CompileError:  # the compiler has changed since
            return {}

        def run(slot: "Slot", case: Case, program: Program) -> None:
            if time.monotonic() < deadline:
                outcome = runner.run_and_check(slot, program, case, *runner.read(case))
                if outcome.verdict is not Verdict.AC:
                    failures[case.name] = self._diagnoser.observe(case, outcome)

        await on_slots(partial(run, program=program), to_run)
        return failures if time.monotonic() < deadline else None

    def _group_for(self, failures: Failures) -> list[int]:
        """The members of the group to join, which may be a new one."""
        if not self._diagnoser.is_telling(failures):
            return self.ungrouped
        self._open.sort(key=lambda group: -len(group.members))
        for group in self._open:
            if self._diagnoser.agree(failures, group.failures):
                return group.members
        while len(self._open) >= _MOST_OPEN_GROUPS or self._kept_bytes() > _MOST_KEPT_BYTES:
            self._open.pop()
        self._open.append(group := _Group([], failures))
        self.groups.append(group.members)
        return group.members

    def _kept_bytes(self) -> int:
        return sum(len(each.output) for group in self._open for each in group.failures.values())
