"""What both APIs share: one program, run once on one input, and told as a process would have ended."""

import signal
from collections.abc import Callable

from pydantic import AfterValidator

from judge.executions.model import OUTPUT_BYTES, Execution
from judge.languages import language_named
from judge.model.messages import msg
from judge.model.results import Verdict
from judge.model.runs import CaseRun
from judge.model.validation import InvalidValue
from judge.sandbox.model import MIB

_LIMITS = {
    Verdict.TLE: msg("compat_time_limit", "Time limit exceeded"),
    Verdict.MLE: msg("compat_memory_limit", "Memory limit exceeded"),
    Verdict.OLE: msg("compat_output_limit", "Output limit of {mib} MiB exceeded", mib=OUTPUT_BYTES // MIB),
}


def unsupported(is_harmless: Callable[[object], bool] = lambda value: not value) -> AfterValidator:
    """Refuses a field that cannot be honoured, unless its value asks for nothing."""

    def check(value: object) -> object:
        if value is not None and not is_harmless(value):
            raise InvalidValue(msg("compat_unsupported", "is not supported by this judge; leave it out"))
        return value

    return AfterValidator(check)


def is_compiled(language: str) -> bool:
    return language_named(language).is_compiled


def run_of(execution: Execution, language: str) -> CaseRun:
    """The one run of an execution. It failed only if its exit code is not 0, or if it has none (CE, JE)."""
    if not execution.cases:
        stderr = (execution.compile_output or "").encode()
        if execution.verdict is Verdict.CE and not is_compiled(language):
            return CaseRun(verdict=Verdict.RE, stderr=stderr, exit_code=1, time_ms=0, wall_time_ms=0)
        return CaseRun(verdict=execution.verdict or Verdict.JE, stderr=stderr, message=execution.error)
    run = execution.cases[0]
    if run.verdict is not Verdict.AC:
        run.exit_code = run.exit_code or -signal.SIGKILL  # it ended before it could be stopped
        run.message = run.message or _LIMITS.get(run.verdict)
    return run
