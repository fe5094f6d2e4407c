"""Verdicts, and the results that carry them to a learner."""

from enum import StrEnum

from pydantic import BaseModel, Field

from judge.compare import Difference
from judge.messages import Message
from judge.problem import Text
from judge.sandbox.model import Limits, RunResult, Stop

SHOWN_BYTES = 8 * 1024
"""How much of a sample's input, answer, stdout and stderr a result carries."""

JUDGE_FAILED = "The judge failed on this submission. It does not count against you."


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    JE = "JE"


def verdict_of(run: RunResult, limits: Limits) -> Verdict:
    """The one place that decides which verdict wins. AC means that the output is now worth checking."""
    out_of_memory = run.raised is not None and run.raised.type == "MemoryError"
    if run.stopped is Stop.THREADS:
        return Verdict.RE
    if run.stopped is Stop.MEMORY or run.memory_bytes > limits.memory_bytes or out_of_memory:
        return Verdict.MLE
    if run.stopped is Stop.OUTPUT:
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


class CaseResult(BaseModel, extra="forbid"):
    """All that a hidden case reveals."""

    name: str
    group: str | None
    sample: bool
    verdict: Verdict
    time_ms: int
    memory_kb: int
    error: Error | None
    staff_message: str | None = Field(None, exclude=True)  # from the problem's own checker, for admins


class SampleResult(CaseResult):
    input: str
    expected: str
    stdout: str
    stderr: str
    difference: Difference | None
    message: str | None  # from the problem's own checker


class Hint(BaseModel):
    """A fixed text, never made from a case."""

    text: Message | Text  # ours, or a problem's author's
    mistake: str | None = None


class Findings(BaseModel):
    message: str | None = None
    hint: Hint | None = None
    cases: list[CaseResult | SampleResult] = []


class Result(Findings):
    verdict: Verdict
    score: float = 0
    time_ms: int = 0  # of the slowest case
    memory_kb: int = 0


def shown(data: bytes, limit: int = SHOWN_BYTES) -> str:
    return data[:limit].decode(errors="replace") + ("…" if len(data) > limit else "")
