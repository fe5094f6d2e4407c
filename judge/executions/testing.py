"""Runs one text of tests on a source, and makes a case of each test in it.

The tests of a text share a run, in order, as they do under pytest or unittest. If one of them ends that run
or passes a limit, the rest get another. `judge/sandbox/inside/testing/` is the other half.
"""

import marshal
import secrets
import time
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from judge.executions.model import OUTPUT_BYTES
from judge.executions.plans import IGNORES_SOURCE, FaultyTests, Tests, plan_of, tests_program
from judge.model.messages import Message, msg
from judge.model.results import Error, Verdict, shown, verdict_of
from judge.model.runs import CaseRun
from judge.sandbox.inside.protocol import MARSHAL_VERSION
from judge.sandbox.inside.testing import records
from judge.sandbox.model import Folder, Limits, Program, Raised, RunResult, Stop
from judge.tutor.hints import FOLDER_FULL

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

# Sealed tests also hold a copy of what the source returns, and spend time on every call.
_TIMES_THE_TIME, _TIMES_THE_MEMORY = 5, 2
_NEGLIGIBLE = 0.02  # of the time limit
_WHOLE_TEXT = ""  # in place of a test's name
_SHOWN_BYTES = 500
_EXITED = msg("tests_not_finished", "The program exited before the tests had run to their end.")
_BY_EXCEPTION = {"AssertionError": Verdict.WA, "MemoryError": Verdict.MLE}


@dataclass
class _Step:
    """What a run has reported of one test, or of the whole text."""

    name: str
    began_ms: int = 0  # after the run's first test
    ending: list[str] | None = None  # see `records.ENDED`
    stdout: bytes = b""
    stderr: bytes = b""


@dataclass
class _Report:
    """What one run came to."""

    run: RunResult
    verdict: Verdict  # of the processes, whatever the tests say
    wall_time_ms: int
    found: list[str]
    tests: list[_Step]
    text: _Step

    @property
    def has_passed_a_limit(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.RE) or self.run.stopped is not None


class TextRunner:
    """One text on its way. `advance` is safe to interrupt, and to call again."""

    def __init__(
        self, tests: Tests, limits: Limits, sealed: bool | None, stops: bool, most_runs: int
    ) -> None:
        self._tests, self._limits, self._stops, self._runs_left = tests, limits, stops, most_runs
        self.sealed = sealed
        self._settled: dict[str, CaseRun | None] = {}  # None for a test that the text itself skips
        self._names: dict[str, None] = {}  # of all its tests, in order
        self._is_one_by_one = self._is_source_used = False

    def advance(self, slot: "Slot", source: Program) -> list[CaseRun] | None:
        """Makes one run. Returns the text's cases, or None if it needs another. Raises FaultyTests."""
        report = self._run(slot, source)
        self._runs_left -= 1
        self._names |= dict.fromkeys([*(test.name for test in report.tests), *report.found])
        goes_on = self._settle(report, source)
        left = [name for name in self._names if name not in self._settled]
        if self._stops and self._failures():
            self._settled |= {name: CaseRun(verdict=Verdict.SK, name=name) for name in left}
        elif goes_on and left and self._runs_left > 0:
            return None
        elif report.text.ending is None or report.text.ending[0] != records.PASSED or goes_on:
            ended = self._case(report, report.text, source)
            verdict = Verdict.TLE if ended.verdict is Verdict.AC else ended.verdict
            self._settled |= {
                name: ended.model_copy(update={"name": name, "verdict": verdict}) for name in left
            }
        cases = [case for name in (*self._names, _WHOLE_TEXT) if (case := self._settled.get(name))]
        if not self._failures() and not (cases and self._is_source_used):
            raise FaultyTests(IGNORES_SOURCE)
        return cases

    def _failures(self) -> list[CaseRun]:
        return [case for case in self._settled.values() if case and case.verdict is not Verdict.AC]

    def _settle(self, report: _Report, source: Program) -> bool:
        """Keeps the results that this run has shown. Returns whether another run could show more."""
        tests, text = report.tests, report.text
        cut_short = tests[-1] if tests and tests[-1].ending is None else None
        if cut_short:
            cut_short.ending = text.ending
        if report.has_passed_a_limit and len(tests) > 1:
            if not (cut_short and report.verdict is Verdict.TLE):
                self._is_one_by_one = True  # or we could not tell whose fault it was
                return True
            within = replace(report, verdict=Verdict.AC, run=report.run._replace(stopped=None))
            self._keep(within, tests[:-1], source)
            # Each test may use the whole limit.
            tests = [cut_short] if cut_short.began_ms <= _NEGLIGIBLE * self._limits.cpu_ms else []
        self._keep(report, tests, source)
        if cut_short or (tests and report.has_passed_a_limit):
            return True
        if text.ending and text.ending[0] == records.PASSED and self._names:
            self._is_source_used |= text.ending[1] == "True"
            return bool(tests) and self._is_one_by_one
        if self._names.keys() <= self._settled.keys():
            self._keep(report, [text], source)
        return False

    def _keep(self, report: _Report, steps: list[_Step], source: Program) -> None:
        for step in steps:
            outcome, is_used, *_ = step.ending or ["", ""]
            self._is_source_used |= is_used == "True"
            self._settled[step.name] = (
                None if outcome == records.SKIPPED else self._case(report, step, source)
            )

    def _case(self, report: _Report, step: _Step, source: Program) -> CaseRun:
        run = report.run
        case = CaseRun(
            verdict=Verdict.AC,
            name=step.name or None,
            stdout=step.stdout[:OUTPUT_BYTES],
            stderr=step.stderr,
            files=dict(run.written) if report.verdict is not Verdict.OLE else {},
            exit_code=0,
            time_ms=run.cpu_ms,
            wall_time_ms=report.wall_time_ms,
            memory_kb=run.memory_bytes // 1024,
        )
        outcome, _, *raised = step.ending or [records.EXITED, ""]
        if report.has_passed_a_limit:
            case.verdict, case.exit_code = report.verdict, run.exit_code
            case.truncated = report.verdict is Verdict.OLE
            case.message = FOLDER_FULL if run.stopped is Stop.FOLDER else None
        elif outcome == records.EXITED:
            case.verdict, case.exit_code = Verdict.RE, run.exit_code
            case.message = _EXITED if run.exit_code >= 0 else None
        elif outcome == records.FAILED:
            kind, source_line, tests_line = [*raised, "", "", ""][:3]
            case.verdict, case.exit_code = _BY_EXCEPTION.get(kind, Verdict.RE), 1
            case.error = Error(
                type=kind[:_SHOWN_BYTES], line=_line_in(source.files[source.entry], source_line)
            )
            case.message = self._failed_line(tests_line)
        return case

    def _failed_line(self, field: str) -> Message | None:
        """Quotes the line that a traceback names. It cannot itself, as the tests are in no file."""
        if not (number := _line_in(text := self._tests.text.encode(), field)):
            return None
        line = shown(text.splitlines()[number - 1].strip(), _SHOWN_BYTES)
        return msg("tests_failed_at", "Line {line} of the tests failed: {text}", line=number, text=line)

    def _run(self, slot: "Slot", source: Program) -> _Report:
        plan, limits, began = plan_of(slot, self._tests), self._limits, time.monotonic()
        if self.sealed is None:
            self.sealed = not plan.needs_process
        runtime, token = slot.host.runtimes[source.runtime], secrets.token_hex(16).encode()
        orders = plan.body, token, list(self._settled), 1 if self._is_one_by_one else -1, self._stops
        if self.sealed:
            imports = plan.imports + "import numpy\n" * (b"numpy" in source.files[source.entry])
            imports += self._tests.text * plan.needs_process  # such a text may import any library
            tests = tests_program(runtime, imports, records.TESTS, b"", *orders)
            if source.folder.given:
                tests = replace(tests, folder=Folder(source.folder.given))
            run, verdict = _run_sealed(slot, source, tests, limits)
        else:
            code = marshal.dumps((records.BOTH, source.code, *orders), MARSHAL_VERSION)
            preload = runtime.preload_for(f"{source.files[source.entry].decode()}\n{self._tests.text}")
            in_folder = source.in_folder or runtime.looks_for_itself(self._tests.text)
            run = slot.run(replace(source, code=code, preload=preload, in_folder=in_folder), b"", limits)
            verdict = verdict_of(run, limits)
        report = _Report(run, verdict, round((time.monotonic() - began) * 1000), *_read_records(run, token))
        if not (report.tests or (report.text.ending and report.text.ending[0] == records.PASSED)):
            line = (report.text.ending or [])[3:4]
            raised = Raised("", _line_in(source.files[source.entry], "".join(line)))
            slot.require_compilable(source, run._replace(exit_code=1, raised=raised))
        return report


def _run_sealed(slot: "Slot", source: Program, tests: Program, limits: Limits) -> tuple[RunResult, Verdict]:
    """Returns the two runs as one, which has the greater of their figures, and its verdict."""
    tests_limits = replace(
        limits,
        cpu_ms=_TIMES_THE_TIME * limits.cpu_ms,
        sleep_ms=limits.sleep_ms or limits.cpu_ms,
        memory_bytes=_TIMES_THE_MEMORY * limits.memory_bytes,
    )
    serving = replace(source, code=marshal.dumps((records.SOURCE, source.code), MARSHAL_VERSION))
    served, tested = slot.run_pair(serving, limits, tests, tests_limits)
    verdicts = (
        verdict_of(served, replace(limits, cpu_ms=limits.cpu_ms + tested.cpu_ms)),
        verdict_of(tested, tests_limits),
    )
    run = RunResult(
        tested.exit_code or served.exit_code,
        served.stopped or tested.stopped,
        max(served.cpu_ms, tested.cpu_ms),
        max(served.memory_bytes, tested.memory_bytes),
        tested.stdout + served.stdout,
        tested.stderr + served.stderr,
        None,
        served.written,
    )
    return run, next((each for each in verdicts if each not in (Verdict.AC, Verdict.RE)), verdicts[0])


def _read_records(run: RunResult, token: bytes) -> tuple[list[str], list[_Step], _Step]:
    """Returns the names that the run found, its tests, and its whole text, each with what it printed."""
    first, *pieces = run.stdout.split(token)
    found, tests, text = list[str](), list[_Step](), _Step(_WHOLE_TEXT)
    printed = [[first]]
    for piece in pieces:
        line, _, rest = piece.partition(b"\n")
        match line.decode(errors="replace").split("\t"):
            case [records.FOUND, *names]:
                found += names
            case [records.BEGAN, name, began_ms] if began_ms.isdecimal():
                printed += [[]] if tests else []
                tests.append(_Step(name, int(began_ms[:18])))
            case [records.ENDED, _, _, *_] as fields if tests:
                tests[-1].ending = fields[1:]
            case [records.FINISHED, _, _, *_] as fields:
                text.ending = fields[1:]
            case [records.UNSUPPORTED, name]:
                name = name[:_SHOWN_BYTES]
                raise FaultyTests(msg("tests_unsupported", "Tests here cannot use {name}.", name=name))
        printed[-1].append(rest)
    before, *errors = run.stderr.split(token)
    for step, stdout in zip(tests or [text], printed, strict=True):
        step.stdout = b"".join(stdout)
    # The middle of a long stderr is lost, with the tokens in it.
    for step, stderr in zip(reversed(tests), reversed(errors), strict=False):
        step.stderr = stderr
    (tests or [text])[0].stderr = before + (tests or [text])[0].stderr
    if tests:
        text.stderr = tests[-1].stderr
    return found, tests, text


def _line_in(text: bytes, field: str) -> int | None:
    """A line's number, if the text has such a line. The source can make one up."""
    number = int(field[:18]) if field.isdecimal() else 0
    return number if number and number <= len(text.splitlines()) else None
