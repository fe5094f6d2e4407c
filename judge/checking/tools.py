"""Runs a problem's checker and input validators, each by its convention."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from judge.checking.checktestdata import is_checktestdata
from judge.checking.conventions import ANSWER, FEEDBACK, INPUT, OUTPUT, TESTLIB, convention_of
from judge.checking.programs import compiled, compiled_if_possible, not_compiling
from judge.checking.testlib import uses_testlib
from judge.model.messages import Message, in_locales, msg
from judge.model.problem import TOOL_MEMORY_LIMIT_MB, TOOL_TIME_LIMIT_S, Source, Validator
from judge.model.results import Verdict, shown, verdict_of
from judge.sandbox.model import MIB, CompileError, Limits, RunResult

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

TOOL_LIMITS = Limits(
    cpu_ms=TOOL_TIME_LIMIT_S * 1000, memory_bytes=TOOL_MEMORY_LIMIT_MB * MIB, output_bytes=MIB
)
# Checkers and validators answer with an exit code, so nothing that they print may end them.
_TALKATIVE_LIMITS = replace(TOOL_LIMITS, trims_stdout=True)
QUOTED_BYTES = 400
"""How much of what a problem's program said is passed on. A submission may keep that for every case."""

_ACCEPTED = 42
_FOR_LEARNER = FEEDBACK + "teammessage.txt"
_FOR_STAFF = [FEEDBACK + "judgemessage.txt", FEEDBACK + "judgeerror.txt"]
_CHECKER, _INTERACTOR = msg("the_checker", "the checker"), msg("the_interactor", "the interactor")
_TRANSLATION = re.compile(rb"^\[([a-z]{2})\] (.+)$", re.MULTILINE)

log = logging.getLogger(__name__)


class Judgement(NamedTuple):
    """What a problem's own checker said of one output."""

    verdict: Verdict
    for_learner: str = ""
    for_staff: Message | None = None  # may quote a hidden case


class Call(TypedDict):
    """The arguments and files with which a checker or interactor is started."""

    args: list[str]
    readable: dict[str, bytes]
    writable: list[str]


class OutputValidator:
    """A problem's checker or interactor: how it is called, and what its ending means."""

    def __init__(self, source: Source, *, is_interactive: bool = False) -> None:
        self.source = source
        self._arguments, self._verdicts = convention = convention_of(source)
        self._follows_testlib = convention is TESTLIB
        self._is_interactive = is_interactive

    def check(
        self, slot: "Slot", args: Sequence[str], stdin: bytes, answer: bytes, output: bytes
    ) -> Judgement:
        """Asks the checker whether `output` is right."""
        try:
            program = compiled(slot, self.source)
        except CompileError as error:
            return Judgement(Verdict.JE, "", not_compiling("checker", error))
        call = self.call(args, stdin, answer)
        if OUTPUT in self._arguments:
            call["readable"][OUTPUT], output = output, b""
        return self.judgement(slot.run(program, output, _TALKATIVE_LIMITS, **call))

    def call(self, args: Sequence[str], stdin: bytes, answer: bytes) -> Call:
        if self._follows_testlib:
            output = FEEDBACK + "output" if self._is_interactive else OUTPUT
            # Anything but one of its options, such as --group, would be taken for the name of a report.
            args = [INPUT, output, ANSWER, *(args if args and args[0].startswith("--") else ())]
        else:
            args = [*self._arguments, *args]
        return Call(args=args, readable={INPUT: stdin, ANSWER: answer}, writable=[_FOR_LEARNER, *_FOR_STAFF])

    def accepts(self, exit_code: int) -> bool:
        return self._verdicts.get(exit_code) is Verdict.AC

    def judgement(self, run: RunResult) -> Judgement:
        """What it said. One that neither accepts nor rejects gives JE."""
        for_learner = run.written[_FOR_LEARNER]
        for_staff = b"\n".join(run.written[name].strip() for name in _FOR_STAFF).strip()
        if self._follows_testlib:
            for_learner = for_staff = run.stderr.strip()
        if verdict := self._verdicts.get(run.exit_code):
            return Judgement(verdict, shown(for_learner).strip(), quote(shown(for_staff, QUOTED_BYTES)))
        # What it wrote may quote the case, so that stays out of the log.
        log.warning("a checker or interactor %s", _how_it_ended(run))
        right, wrong, *_ = self._verdicts
        failure = msg(
            "output_validator_failed",
            "{role} {ending}, not {right} or {wrong}",
            role=_INTERACTOR if self._is_interactive else _CHECKER,
            ending=_how_it_ended(run),
            right=right,
            wrong=wrong,
        )
        return Judgement(Verdict.JE, "", with_cause(failure, last_line(run.stderr or for_staff)))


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
