"""How a run ended, in Judge0's terms."""

import io
import signal
from enum import IntEnum
from itertools import zip_longest
from typing import NamedTuple

from pydantic import BaseModel

from app.compat.judge0.schemas import Submission
from app.compat.programs import run_of
from judge.executions.model import Execution
from judge.model.messages import Message, msg
from judge.model.results import Verdict

OUTPUT_FIELDS = ("stdout", "stderr", "compile_output")

_BLANKS = b" \t\n\r\v\f\0"


class Status(IntEnum):
    description: str

    def __new__(cls, id: int, description: str = "") -> "Status":
        status = int.__new__(cls, id)
        status._value_, status.description = id, description
        return status

    QUEUED = 1, "In Queue"
    PROCESSING = 2, "Processing"
    ACCEPTED = 3, "Accepted"
    WRONG_ANSWER = 4, "Wrong Answer"
    TIME_LIMIT = 5, "Time Limit Exceeded"
    COMPILATION_ERROR = 6, "Compilation Error"
    SIGSEGV = 7, "Runtime Error (SIGSEGV)"
    SIGXFSZ = 8, "Runtime Error (SIGXFSZ)"
    SIGFPE = 9, "Runtime Error (SIGFPE)"
    SIGABRT = 10, "Runtime Error (SIGABRT)"
    NZEC = 11, "Runtime Error (NZEC)"
    OTHER = 12, "Runtime Error (Other)"
    INTERNAL_ERROR = 13, "Internal Error"
    EXEC_FORMAT_ERROR = 14, "Exec Format Error"

    def view(self) -> dict[str, object]:
        return {"id": self.value, "description": self.description}


_BY_VERDICT = {
    Verdict.AC: Status.ACCEPTED,
    Verdict.TLE: Status.TIME_LIMIT,
    Verdict.MLE: Status.OTHER,  # Judge0 has none for memory
    Verdict.OLE: Status.SIGXFSZ,
    Verdict.CE: Status.COMPILATION_ERROR,
    Verdict.JE: Status.INTERNAL_ERROR,
}
_BY_SIGNAL: dict[int, Status] = {
    signal.SIGSEGV: Status.SIGSEGV,
    signal.SIGXFSZ: Status.SIGXFSZ,
    signal.SIGFPE: Status.SIGFPE,
    signal.SIGABRT: Status.SIGABRT,
}


class Ending(BaseModel):
    """All of a result but its outputs."""

    status: Status
    message: Message | str | None = None
    exit_code: int | None = None
    exit_signal: int | None = None
    time_ms: int | None = None
    wall_time_ms: int | None = None
    memory_kb: int | None = None


class Result(NamedTuple):
    ending: Ending
    outputs: dict[str, bytes]  # those of OUTPUT_FIELDS that are not empty

    @property
    def size(self) -> int:
        return sum(map(len, self.outputs.values()))


def result_of(given: Submission, execution: Execution) -> Result:
    run, expected_output = run_of(execution, given.language), given.expected_output
    code, message = run.exit_code, run.message
    killed_by = -code if code and code < 0 else None
    if run.verdict is not Verdict.RE:
        status = _BY_VERDICT[run.verdict]
    elif killed_by:
        status = _BY_SIGNAL.get(killed_by, Status.OTHER)
        message = msg("judge0_signal", "Caught fatal signal {number}", number=killed_by)
    else:
        status, message = Status.NZEC, msg("judge0_exit", "Exited with error status {code}", code=code or 0)
    if (
        status is Status.ACCEPTED
        and expected_output is not None
        and not same_lines(run.stdout, expected_output)
    ):
        status = Status.WRONG_ANSWER
    ending = Ending(
        status=status,
        message=message,
        exit_code=None if killed_by else code,
        exit_signal=killed_by,
        time_ms=run.time_ms,
        wall_time_ms=run.wall_time_ms,
        memory_kb=run.memory_kb,
    )
    outputs = {"stdout": run.stdout, "compile_output" if run.verdict is Verdict.CE else "stderr": run.stderr}
    if given.redirect_stderr_to_stdout and run.verdict is Verdict.RE:  # a syntax error has no run
        outputs = {"stdout": run.stdout + run.stderr}
    return Result(ending, {name: data for name, data in outputs.items() if data})


def same_lines(output: bytes, expected: bytes) -> bool:
    """Judge0's rule, which is stricter than ours: only the blanks that end a line or the text may differ."""
    output, expected = output.rstrip(_BLANKS), expected.rstrip(_BLANKS)
    pairs = zip_longest(io.BytesIO(output), io.BytesIO(expected), fillvalue=b"")
    return output == expected or all(ours.rstrip(_BLANKS) == theirs.rstrip(_BLANKS) for ours, theirs in pairs)
