"""Verdicts, and the results that carry them to a learner."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, Field, PlainSerializer

from judge.model.messages import Message, msg
from judge.model.problem import Case, Mistake, Text, in_locale
from judge.sandbox.model import Limits, RunResult, Stop

SHOWN_BYTES = 8 * 1024
"""How much of a sample's input, answer, stdout and stderr a result carries."""

JUDGE_FAILED = msg("judge_failed", "The judge failed on this submission. It does not count against you.")

_ABRIDGED_BYTES = 100


class Verdict(StrEnum):
    """Accepted, wrong answer, over the time, memory or output limit, runtime error, compile error, judge
    error, or skipped."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"
    SK = "SK"  # skipped, since the submission was cancelled


def verdict_of(run: RunResult, limits: Limits) -> Verdict:
    """The one place that decides which verdict wins. AC means that the output is now worth checking."""
    out_of_memory = run.raised is not None and run.raised.type == "MemoryError"
    if run.stopped is Stop.THREADS:
        return Verdict.RE
    if run.stopped in (Stop.MEMORY, Stop.STACK) or run.memory_bytes > limits.memory_bytes or out_of_memory:
        return Verdict.MLE
    if run.stopped in (Stop.OUTPUT, Stop.FOLDER):
        return Verdict.OLE
    if run.stopped is Stop.TIME or run.cpu_ms > limits.cpu_ms:
        return Verdict.TLE
    if run.exit_code != 0:
        return Verdict.RE
    return Verdict.AC


class Error(BaseModel):
    """An uncaught exception: the nearest built-in type, and the line of the source that raised it."""

    type: str
    line: int | None

    @classmethod
    def of(cls, run: RunResult) -> "Error | None":
        return cls(type=run.raised.type, line=run.raised.line) if run.raised else None


class Difference(BaseModel):
    """The first mismatch, placed in the output, or in the answer when the output ended early."""

    line: int
    token: int  # within that line; both count from 1
    expected: str | None  # None when the output goes on after the answer's end
    got: str | None


class ValueDifference(BaseModel):
    """The first place at which a function's value departs from the answer."""

    path: str  # such as result[1][0]
    expected: str | None  # None when the value has a key that the answer lacks
    got: str | None
    message: Message | str  # all of it in words; the API gives it in the reader's locale


AnyDifference = Difference | ValueDifference
Returned = Annotated[str | None, Field(exclude_if=lambda value: value is None)]
"""What a function returned, as JSON text. It is left out where no function returned anything."""

Parameters = Annotated[list[str], Field(exclude_if=lambda names: not names)]
"""The names of a function's arguments, which its input lists in this order."""


class CaseResult(BaseModel, extra="forbid"):
    """What is kept of a hidden case. Its figures are null if it was skipped, or are not to be shown."""

    name: str
    group: str | None
    sample: bool
    verdict: Verdict
    time_ms: int | None = None
    memory_kb: int | None = None
    error: Error | None = None
    staff_message: str | None = Field(None, exclude_if=lambda message: message is None)  # the checker's

    @classmethod
    def skipped(cls, case: Case) -> "CaseResult":
        return cls(name=case.name, group=case.group, sample=case.sample, verdict=Verdict.SK)

    @property
    def has_failed(self) -> bool:
        return self.verdict not in (Verdict.AC, Verdict.SK)


class SampleResult(CaseResult):
    input: str
    parameters: Parameters = []
    expected: str
    stdout: str
    stderr: str
    exit_code: int | None = None  # negative for a signal
    returned: Returned = None
    difference: AnyDifference | None
    message: str | None  # from the problem's own checker


class Hint(BaseModel):
    """A fixed text, never made from a case."""

    text: Message | Text  # ours, or a problem's author's
    mistake: str | None = None
    second_mistake: str | None = Field(None, exclude_if=lambda name: name is None)

    @classmethod
    def naming(cls, mistakes: Sequence[Mistake]) -> "Hint":
        """The hint on one known mistake, or on two."""
        first, *second = mistakes
        text = first.hint
        for other in second:
            text = {locale: f"{words} {in_locale(other.hint, locale)}" for locale, words in text.items()}
        return cls(text=text, mistake=first.name, second_mistake=second[0].name if second else None)

    @property
    def mistakes(self) -> list[str]:
        return [name for name in (self.mistake, self.second_mistake) if name]


class FirstFailure(BaseModel):
    case: str
    verdict: Verdict
    hint: Hint | None


class Findings(BaseModel):
    message: Message | str | None = None
    hint: Hint | None = None
    cases: list[CaseResult | SampleResult] = []
    finished: dict[int, CaseResult | SampleResult] | None = None  # in place of `cases`, if it was cancelled

    def first_failure(self, cases: Iterable[CaseResult]) -> FirstFailure | None:
        failed = next((case for case in cases if case.has_failed), None)
        return FirstFailure(case=failed.name, verdict=failed.verdict, hint=self.hint) if failed else None


def to_hundredths(points: float) -> float:
    """Rounds a score or a sum of points for showing. A half goes up, even one that floats hold as less."""
    return round(points + 1e-9, 2)


class Result(Findings):
    verdict: Verdict
    score: Annotated[float, PlainSerializer(to_hundredths)] = 0  # exact, so that grades are rounded only once
    time_ms: int = 0  # of the slowest case
    memory_kb: int = 0

    def abridged(self) -> "Result":
        """The same verdicts, with only the start of what the program printed."""

        def cut(case: CaseResult) -> CaseResult:
            if not isinstance(case, SampleResult):
                return case
            texts = {"stdout": case.stdout, "stderr": case.stderr}
            return case.model_copy(
                update={name: shown(text.encode(), _ABRIDGED_BYTES) for name, text in texts.items()}
            )

        return self.model_copy(update={"cases": list(map(cut, self.cases))})


def shown(data: bytes, limit: int = SHOWN_BYTES) -> str:
    return data[:limit].decode(errors="replace") + ("…" if len(data) > limit else "")
