"""Runs a problem's checker and input validators, which answer as the ICPC package format lays down."""

import logging
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from judge.model.messages import Message, in_locales, msg
from judge.model.problem import TOOL_MEMORY_LIMIT_MB, TOOL_TIME_LIMIT_S
from judge.model.results import Verdict, shown, verdict_of
from judge.sandbox.model import MIB, Limits, Program, RunResult

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

TOOL_LIMITS = Limits(
    cpu_ms=TOOL_TIME_LIMIT_S * 1000, memory_bytes=TOOL_MEMORY_LIMIT_MB * MIB, output_bytes=MIB
)
QUOTED_BYTES = 400
"""How much of what a problem's program said is passed on. A submission may keep that for every case."""

_ACCEPTED, _REJECTED = 42, 43
_INPUT, _ANSWER, _FEEDBACK = ".case/input", ".case/answer", ".case/feedback/"
_FOR_LEARNER = _FEEDBACK + "teammessage.txt"
_FOR_STAFF = [_FEEDBACK + "judgemessage.txt", _FEEDBACK + "judgeerror.txt"]
_TRANSLATION = re.compile(rb"^\[([a-z]{2})\] (.+)$", re.MULTILINE)

log = logging.getLogger(__name__)


class Judgement(NamedTuple):
    """What a problem's own checker said of one output."""

    verdict: Verdict
    for_learner: str = ""
    for_staff: Message | None = None  # may quote a hidden case


def run_checker(
    slot: "Slot", checker: Program, args: Sequence[str], stdin: bytes, answer: bytes, output: bytes
) -> Judgement:
    """Asks the checker whether `output` is right. One that neither accepts nor rejects it gives JE."""
    run = slot.run(
        checker,
        output,
        TOOL_LIMITS,
        args=[_INPUT, _ANSWER, _FEEDBACK, *args],
        readable={_INPUT: stdin, _ANSWER: answer},
        writable=[_FOR_LEARNER, *_FOR_STAFF],
    )
    for_staff = b"\n".join(run.written[name].strip() for name in _FOR_STAFF).strip()
    if run.exit_code not in (_ACCEPTED, _REJECTED):
        # What it wrote may quote the case, so that stays out of the log.
        log.warning("a checker %s", _how_it_ended(run))
        failure = msg("checker_failed", "the checker {ending}, not 42 or 43", ending=_how_it_ended(run))
        return Judgement(Verdict.JE, "", with_cause(failure, last_line(run.stderr or for_staff)))
    return Judgement(
        Verdict.AC if run.exit_code == _ACCEPTED else Verdict.WA,
        shown(run.written[_FOR_LEARNER]).strip(),
        quote(shown(for_staff, QUOTED_BYTES)),
    )


def run_validator(
    slot: "Slot", name: str, validator: Program, args: Sequence[str], stdin: bytes
) -> Message | None:
    """Why the validator rejects this input, or None if it accepts it."""
    run = slot.run(validator, stdin, TOOL_LIMITS, args=args)
    if run.exit_code == _ACCEPTED:
        return None
    return _reason(run.stderr or run.stdout) or msg(
        "validator_failed", "{name} {ending}, not 42", name=name, ending=_how_it_ended(run)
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
