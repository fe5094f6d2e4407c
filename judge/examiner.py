"""Runs one program on one input of a problem, with the problem's limits, checker and validators."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.blobs import BlobStore
from judge.compare import Difference, first_difference, matches
from judge.problem import Case, Problem, Source
from judge.results import CaseResult, Error, SampleResult, Verdict, shown, verdict_of
from judge.sandbox.model import MIB, CompileError, Limits, Program, RunResult
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

SCRIPT_LIMITS = Limits(cpu_ms=60_000, memory_bytes=2048 * MIB, output_bytes=MIB)

_ACCEPTED, _REJECTED = 42, 43
_INPUT, _ANSWER, _FEEDBACK = ".case/input", ".case/answer", ".case/feedback/"
_FOR_LEARNER = _FEEDBACK + "teammessage.txt"
_FOR_STAFF = [_FEEDBACK + "judgemessage.txt", _FEEDBACK + "judgeerror.txt"]

log = logging.getLogger(__name__)


class Judgement(NamedTuple):
    """What a problem's own checker said."""

    verdict: Verdict
    for_learner: str
    for_staff: str


class Outcome(NamedTuple):
    """What happened on one input. It holds hidden data; `Examiner.report` says what may be shown."""

    verdict: Verdict
    run: RunResult
    for_learner: str = ""  # from the checker
    for_staff: str = ""


class Examiner:
    """One per problem version. Any slot's thread may call it."""

    def __init__(self, problem: Problem, data: BlobStore) -> None:
        assert problem.time_limit_ms is not None
        self.problem = problem
        self.data = data
        self.limits = Limits(
            problem.time_limit_ms, problem.memory_limit_mb * MIB, problem.output_limit_mb * MIB
        )
        self._programs: dict[Source, Program] = {}

    def compiled(self, slot: "Slot", source: Source) -> Program:
        """One of the problem's own programs, compiled once."""
        if source not in self._programs:
            # A program may use PyTorch only where it finds it, so a host without it tries plain Python.
            language = source.language if source.language in slot.host.runtimes else DEFAULT_LANGUAGE
            self._programs[source] = slot.compile_folder(language, source.entry, source.files)
        return self._programs[source]

    def read(self, case: Case) -> tuple[bytes, bytes]:
        assert case.answer is not None
        return self.data.read(case.input), self.data.read(case.answer)

    def examine(
        self, slot: "Slot", program: Program, case: Case | None, stdin: bytes, answer: bytes | None
    ) -> Outcome:
        """Judges by the rules of `case`. With no answer, AC means only that the program ended normally."""
        run = slot.run(program, stdin, self.limits)
        verdict = verdict_of(run, self.limits)
        if verdict is not Verdict.AC or answer is None:
            return Outcome(verdict, run)
        return self.check(slot, case, stdin, answer, run)

    def check(self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes, run: RunResult) -> Outcome:
        if self.problem.checker:
            verdict, for_learner, for_staff = self.ask_checker(slot, case, stdin, answer, run.stdout)
            return Outcome(verdict, run, for_learner, for_staff)
        return Outcome(
            Verdict.AC
            if matches(run.stdout, answer, self.problem.rules_for(case).comparison)
            else Verdict.WA,
            run,
        )

    def report(self, case: Case, outcome: Outcome, stdin: bytes, answer: bytes) -> CaseResult:
        run = outcome.run
        result = CaseResult(
            name=case.name,
            group=case.group,
            sample=case.sample,
            verdict=outcome.verdict,
            time_ms=run.cpu_ms,
            memory_kb=run.memory_bytes // 1024,
            error=Error.of(run),
        )
        if not case.sample:
            return result
        return SampleResult(
            **vars(result),
            input=shown(stdin),
            expected=shown(answer),
            stdout=shown(run.stdout),
            stderr=shown(run.stderr),
            difference=self.difference(case, outcome, answer),
            message=outcome.for_learner or None,
        )

    def difference(self, case: Case | None, outcome: Outcome, answer: bytes | None) -> Difference | None:
        """Where a wrong answer goes wrong. None under a checker, which may accept other outputs."""
        if outcome.verdict is not Verdict.WA or answer is None or self.problem.checker:
            return None
        return first_difference(outcome.run.stdout, answer, self.problem.rules_for(case).comparison)

    def objection(self, slot: "Slot", stdin: bytes, args: Sequence[str]) -> str | None:
        """Why this input is invalid, or None if every validator accepts it."""
        for validator in self.problem.validators:
            run = slot.run(self.compiled(slot, validator.source), stdin, SCRIPT_LIMITS, args=args)
            if run.exit_code != _ACCEPTED:
                return last_line(run.stderr or run.stdout) or f"{validator.name} {_how_it_ended(run)}, not 42"
        return None

    def ask_checker(
        self, slot: "Slot", case: Case | None, stdin: bytes, answer: bytes, output: bytes
    ) -> Judgement:
        assert self.problem.checker is not None
        try:
            program = self.compiled(slot, self.problem.checker)
        except CompileError as error:
            return Judgement(Verdict.JE, "", f"the checker does not compile: {error}")
        check = slot.run(
            program,
            output,
            SCRIPT_LIMITS,
            args=[_INPUT, _ANSWER, _FEEDBACK, *self.problem.rules_for(case).checker_args],
            readable={_INPUT: stdin, _ANSWER: answer},
            writable=[_FOR_LEARNER, *_FOR_STAFF],
        )
        if check.exit_code not in (_ACCEPTED, _REJECTED):
            # Its stderr may quote the case, so that stays out of the log.
            log.warning("the checker %s on %r", _how_it_ended(check), case and case.name)
            cause = f"the checker {_how_it_ended(check)}, not 42 or 43. {last_line(check.stderr)}"
            return Judgement(Verdict.JE, "", cause.strip())
        return Judgement(
            Verdict.AC if check.exit_code == _ACCEPTED else Verdict.WA,
            shown(check.written[_FOR_LEARNER]).strip(),
            last_line(b"".join(check.written[name] for name in _FOR_STAFF)),
        )


def last_line(text: bytes) -> str:
    return shown(text.strip().rpartition(b"\n")[2], 500)


def _how_it_ended(run: RunResult) -> str:
    if run.stopped:
        return f"passed its {run.stopped.name.lower()} limit and ended with a kill"
    raised = f" ({run.raised.type} at line {run.raised.line})" if run.raised else ""
    return f"ended with exit code {run.exit_code}{raised}"
