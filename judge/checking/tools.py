"""Runs a problem's checker, interactor and input validators, each by its convention.

Many checkers take the form of an output for granted, and crash or hang on garbage. That is a wrong answer,
unless the checker is broken. A *control* tells the two apart: the same checker, given a right output.
"""

import logging
import re
import signal
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from judge.checking.checktestdata import is_checktestdata
from judge.checking.conventions import ANSWER, FEEDBACK, INPUT, OUTPUT, TESTLIB, convention_of
from judge.checking.programs import compiled, compiled_if_possible, not_compiling
from judge.checking.testlib import uses_testlib
from judge.model.messages import Message, in_locales, msg
from judge.model.problem import TOOL_MEMORY_LIMIT_MB, TOOL_TIME_LIMIT_S, Source, Validator
from judge.model.results import Verdict, shown, verdict_of
from judge.sandbox.model import MIB, CompileError, Folder, Limits, Profile, Program, RunResult, Stop

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

TOOL_LIMITS = Limits(
    cpu_ms=TOOL_TIME_LIMIT_S * 1000, memory_bytes=TOOL_MEMORY_LIMIT_MB * MIB, output_bytes=MIB
)
# Checkers and validators answer with an exit code, so nothing that they print may end them.
_TALKATIVE_LIMITS = replace(TOOL_LIMITS, trims_stdout=True)
# A submission's output gets the time that it could need and no more, so that garbage cannot hold a slot.
_LEAST_MS, _MS_PER_MIB, _TIMES_THE_LONGEST = 5000, 1000, 10
# What Python and Java raise on text that has not the expected form.
_MISREADING = re.compile(
    "(Value|Unicode.*|Index|Key|EOF|Overflow|Memory|Recursion|Assertion|OutOfMemory)Error|StopIteration"
    "|(NumberFormat|InputMismatch|NoSuchElement|NullPointer|.*IndexOutOfBounds|NegativeArraySize)Exception"
)
QUOTED_BYTES = 400
"""How much of what a problem's program said is passed on. A submission may keep that for every case."""

_ACCEPTED = 42
_FOR_LEARNER = FEEDBACK + "teammessage.txt"
_JUDGE_ERROR = FEEDBACK + "judgeerror.txt"
_FOR_STAFF = [FEEDBACK + "judgemessage.txt", _JUDGE_ERROR]
_CHECKER, _INTERACTOR = msg("the_checker", "the checker"), msg("the_interactor", "the interactor")
_TRANSLATION = re.compile(rb"^\[([a-z]{2})\] (.+)$", re.MULTILINE)

log = logging.getLogger(__name__)


class Judgement(NamedTuple):
    """What a problem's own checker said of one output."""

    verdict: Verdict
    for_learner: str = ""
    for_staff: Message | None = None  # may quote a hidden case


class OutputValidator:
    """A problem's checker or interactor: how it is called, and what its ending means."""

    def __init__(self, source: Source, *, is_interactive: bool = False) -> None:
        self.source = source
        self._convention = convention_of(source)
        self._arguments, self._verdicts = self._convention.arguments, self._convention.verdicts
        self._follows_testlib = self._convention is TESTLIB
        self._is_interactive = is_interactive
        self._role = _INTERACTOR if is_interactive else _CHECKER
        self._longest_ms = 0  # that it has taken to accept anything

    def check(
        self,
        slot: "Slot",
        args: Sequence[str],
        stdin: bytes,
        answer: bytes,
        output: bytes,
        control: Callable[[], Verdict] | None = None,
    ) -> Judgement:
        """Asks the checker whether `output` is right. Without a `control`, any crash is the checker's."""
        try:
            program = compiled(slot, self.source)
        except CompileError as error:
            return self.not_built(error)
        program = self.for_case(program, args, stdin, answer, output)
        spare_ms = _MS_PER_MIB * len(output) // MIB
        given = self._convention.stdin(stdin, output)

        def run_within(limits: Limits) -> RunResult:
            return slot.run(program, given, replace(limits, trims_stdout=True), profile=Profile.TOOL)

        if control is None:
            return self.judgement(run_within(TOOL_LIMITS))
        return self.judge(run_within(self.limits(spare_ms)), run_within, spare_ms, control)

    def not_built(self, error: CompileError) -> Judgement:
        failure = not_compiling("interactor" if self._is_interactive else "checker", error)
        log.warning("a problem's %s", str(failure)[:QUOTED_BYTES])
        return Judgement(Verdict.JE, "", failure)

    def limits(self, spare_ms: int) -> Limits:
        """Returns its limits for a submission's output. `spare_ms` allows for how much there is to read."""
        cpu_ms = max(_LEAST_MS + spare_ms, _TIMES_THE_LONGEST * self._longest_ms)
        return replace(TOOL_LIMITS, cpu_ms=min(cpu_ms, TOOL_LIMITS.cpu_ms))

    def judge(
        self,
        run: RunResult,
        run_within: Callable[[Limits], RunResult],
        spare_ms: int,
        control: Callable[[], Verdict],
    ) -> Judgement:
        """Returns what its run on a submission's output means. `run_within` repeats that run.

        `control` gives AC if it accepts a right output for this input, JE if it fails without the
        submission's output too, and anything else if it works as far as could be tried.
        """
        if not self._has_crashed(run) or (tried := control()) is Verdict.JE:
            return self.judgement(run)
        if run.stopped is Stop.TIME:
            # The control may have shown that it needs longer, or left a checker's needs unknown.
            is_known = tried is Verdict.AC or self._is_interactive
            limits = self.limits(spare_ms) if is_known else TOOL_LIMITS
            if limits.cpu_ms > max(run.cpu_ms, _LEAST_MS + spare_ms):
                run = run_within(limits)
        if not self._has_crashed(run) or not (tried is Verdict.AC or _has_misread(run)):
            return self.judgement(run)
        failure = msg(
            "output_broke_tool",
            "the output counts as wrong, since {role} {ending} on it",
            role=self._role,
            ending=_how_it_ended(run),
        )
        return Judgement(Verdict.WA, "", with_cause(failure, last_line(run.stderr)))

    def for_case(
        self, program: Program, args: Sequence[str], stdin: bytes, answer: bytes, output: bytes | None = None
    ) -> Program:
        """Returns its program with the arguments and files that it takes for one case."""
        if self._follows_testlib:
            said = FEEDBACK + "output" if self._is_interactive else OUTPUT
            # Anything but one of its options, such as --group, would be taken for the name of a report.
            args = [INPUT, said, ANSWER, *(args if args and args[0].startswith("--") else ())]
        else:
            args = [*self._arguments, *args]
        readable = {INPUT: stdin, ANSWER: answer}
        if output is not None and OUTPUT in self._arguments:
            readable[OUTPUT] = output
        folder = Folder({FEEDBACK: b""}, readable, [_FOR_LEARNER, *_FOR_STAFF])
        return replace(program, args=tuple(args), folder=folder)

    def accepts(self, exit_code: int) -> bool:
        return self._verdicts.get(exit_code) is Verdict.AC

    def judgement(self, run: RunResult) -> Judgement:
        """What it said. One that neither accepts nor rejects gives JE."""
        for_learner = run.written.get(_FOR_LEARNER, b"")
        for_staff = b"\n".join(run.written.get(name, b"").strip() for name in _FOR_STAFF).strip()
        if self._follows_testlib:
            for_learner = for_staff = run.stderr.strip()
        if verdict := self._verdicts.get(run.exit_code):
            if verdict is Verdict.AC:
                self._longest_ms = max(self._longest_ms, run.cpu_ms)
            return Judgement(verdict, shown(for_learner).strip(), quote(shown(for_staff, QUOTED_BYTES)))
        # What it wrote may quote the case, so that stays out of the log.
        log.warning("a checker or interactor %s", _how_it_ended(run))
        right, wrong, *_ = self._verdicts
        failure = msg(
            "output_validator_failed",
            "{role} {ending}, not {right} or {wrong}",
            role=self._role,
            ending=_how_it_ended(run),
            right=right,
            wrong=wrong,
        )
        return Judgement(Verdict.JE, "", with_cause(failure, last_line(run.stderr or for_staff)))

    def _has_crashed(self, run: RunResult) -> bool:
        """Whether it ended against its will. With testlib's FAIL or a judgeerror.txt, it blames the jury."""
        if run.exit_code in self._verdicts or run.written.get(_JUDGE_ERROR):
            return False
        # Without `stopped`, a SIGKILL came from outside.
        return bool(run.stopped or run.raised) or 0 > run.exit_code != -signal.SIGKILL


def run_validator(slot: "Slot", validator: Validator, args: Sequence[str], stdin: bytes) -> Message | None:
    """Why the validator rejects this input. None if it accepts it, or if this host cannot run it."""
    source = validator.source
    if not (program := compiled_if_possible(slot, source)):
        return None
    takes_args = validator.takes_args and not is_checktestdata(source)
    run = slot.run(program, stdin, _TALKATIVE_LIMITS, args=args if takes_args else ())
    # Even a testlib that is patched for the ICPC format ends with 0 if the validator's main returns that.
    if run.exit_code == _ACCEPTED or (run.exit_code == 0 and uses_testlib(source)):
        return None
    said = run.stderr or run.stdout
    if is_checktestdata(source) and not said.startswith(b"Traceback"):
        said = said.partition(b"\n")[0]  # the other lines only point at the place
    return _reason(said) or msg(
        "validator_failed", "{name} {ending}, not 42", name=validator.name, ending=_how_it_ended(run)
    )


def last_line(text: bytes) -> str:
    """The last line of a program's output, which is where Python names an exception."""
    return shown(text.strip().rpartition(b"\n")[2], QUOTED_BYTES)


def quote(text: str) -> Message | None:
    """A program's own words as a message, or None if it said nothing."""
    return msg("program_said", "{text}", text=text) if text else None


def with_cause(failure: Message, cause: Message | str | None) -> Message:
    """The failure, followed by its cause if one is known."""
    return msg("failure_with_cause", "{failure}: {cause}", failure=failure, cause=cause) if cause else failure


def _reason(output: bytes) -> Message | None:
    """A validator's last line, together with its translations, which are lines such as `[zh] ...`."""
    found = _TRANSLATION.findall(output[-20 * QUOTED_BYTES :])
    if not found:
        return quote(last_line(output))
    usual = last_line(_TRANSLATION.sub(b"", output)) or last_line(found[-1][1])
    return in_locales(**{"en": usual} | {locale.decode(): last_line(text) for locale, text in found})


def _has_misread(run: RunResult) -> bool:
    """Whether a crash is of a kind that garbage causes, unlike a misspelt name or a missing library."""
    return run.raised is None or bool(_MISREADING.fullmatch(run.raised.type))


def _how_it_ended(run: RunResult) -> Message:
    if run.stopped:
        return msg("tool_stopped", "was stopped with {verdict}", verdict=verdict_of(run, TOOL_LIMITS).value)
    if run.raised and run.raised.line:
        return msg(
            "tool_raised",
            "ended with exit code {code} ({exception} at line {line})",
            code=run.exit_code,
            exception=run.raised.type,
            line=run.raised.line,
        )
    return msg("tool_exited", "ended with exit code {code}", code=run.exit_code)
