"""What both APIs share: one program, run once on one input, and told as a process would have ended."""

import re
import signal
from collections.abc import Callable
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool
from pydantic import AfterValidator

from app.accounts.schemas import User
from app.core.errors import Invalid
from app.queue.queue import Queue
from app.runs.limits import MOST_MEMORY_MB, MOST_TIME_MS
from judge.executions.model import OUTPUT_BYTES, CaseRun, Execution
from judge.languages import language_named
from judge.languages.python import PYTORCH, SCIENCE
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS
from judge.model.results import Verdict
from judge.model.validation import InvalidValue
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_LIBRARIES = {each.name: re.compile(rf"\b(?:{'|'.join(each.modules)})\b") for each in (PYTORCH, SCIENCE)}
_LIMITS = {
    Verdict.TLE: msg("compat_time_limit", "Time limit exceeded"),
    Verdict.MLE: msg("compat_memory_limit", "Memory limit exceeded"),
    Verdict.OLE: msg("compat_output_limit", "Output limit of {mib} MiB exceeded", mib=OUTPUT_BYTES // MIB),
}


class Allowed(NamedTuple):
    """The highest limits that a user may ask for."""

    time_s: int
    memory_mb: int

    @classmethod
    def to(cls, user: User) -> "Allowed":
        if user.is_trusted:
            return cls(MAX_TIME_LIMIT_MS // 1000, MAX_MEMORY_LIMIT_MB)
        return cls(MOST_TIME_MS // 1000, MOST_MEMORY_MB)


def too_high(most: int) -> Message:
    return msg("compat_limit_too_high", "may be at most {most} for this account", most=most)


def unsupported(is_harmless: Callable[[object], bool] = lambda value: not value) -> AfterValidator:
    """Refuses a field that cannot be honoured, unless its value asks for nothing."""

    def check(value: object) -> object:
        if value is not None and not is_harmless(value):
            raise InvalidValue(msg("compat_unsupported", "is not supported by this judge; leave it out"))
        return value

    return AfterValidator(check)


async def with_libraries(queue: Queue, language: str, source: str) -> str:
    """Their Python is one language with every library, so the source picks which of ours runs it."""
    if language != DEFAULT_LANGUAGE:
        return language
    wanted = [name for name, modules in _LIBRARIES.items() if modules.search(source)]
    missing = await run_in_threadpool(queue.unknown_languages, wanted) if wanted else {}
    return next((name for name in wanted if name not in missing), language)


def is_compiled(language: str) -> bool:
    return not language_named(language).is_python


def run_of(execution: Execution, language: str) -> CaseRun:
    """The one run of an execution. It failed only if its exit code is not 0, or if it has none (CE, JE)."""
    if execution.verdict is None:
        assert execution.error
        raise Invalid(execution.error)
    if not execution.cases:
        stderr = (execution.compile_output or "").encode()
        if execution.verdict is Verdict.CE and not is_compiled(language):
            return CaseRun(verdict=Verdict.RE, stderr=stderr, exit_code=1, time_ms=0, wall_time_ms=0)
        return CaseRun(verdict=execution.verdict, stderr=stderr, message=execution.error)
    run = execution.cases[0]
    if run.verdict is not Verdict.AC:
        run.exit_code = run.exit_code or -signal.SIGKILL  # it ended before it could be stopped
        run.message = _LIMITS.get(run.verdict)
    return run
