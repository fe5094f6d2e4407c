"""Feeds samples to whatever runs them, in batches, and takes their verdicts in order."""

import re
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import NamedTuple

from app.cli.evaluation.samples import ModelSample
from judge.executions.model import Execution, Item
from judge.model.messages import Message, msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_SOURCE_BYTES, MAX_TIME_LIMIT_MS
from judge.model.results import Verdict
from judge.model.runs import CaseRun
from judge.model.validation import InvalidValue, require_text

DETAIL_CHARACTERS = 1000

_LAST_LINE_BYTES = 1024 * 1024
_TAIL_BYTES = 8 * 1024
_NAMES_A_FAILURE = re.compile(r"(?m)^(?:[\w.]*(?:Error|Exception)\b|--- FAIL|panic:|assertion\b).*")
_OUT_OF_TIME = -27  # SIGPROF, from the timer of one call


class Usage(NamedTuple):
    """The most that any case took."""

    time_ms: int = 0
    idle_ms: int = 0  # asleep, or waiting for a processor
    memory_kb: int = 0


class SampleVerdict(NamedTuple):
    """What is kept of an execution."""

    verdict: Verdict | None
    cases_passed: int
    cases: int
    detail: Message | str  # why it failed
    sealed: bool | None = None
    usage: Usage = Usage()
    last_line: str = ""  # of what its last case printed

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.AC

    @classmethod
    def of(cls, result: Execution) -> "SampleVerdict":
        verdict, detail = result.verdict, result.error or result.compile_output or ""
        if failed := next((case for case in result.cases if case.verdict is not Verdict.AC), None):
            detail = "\n".join(filter(None, (str(failed.message or ""), _cause_in(failed))))
            if failed.exit_code == _OUT_OF_TIME:
                verdict, detail = Verdict.TLE, "One call took too long."
        each = [
            (time_ms := case.time_ms or 0, (case.wall_time_ms or 0) - time_ms, case.memory_kb or 0)
            for case in result.cases
        ]
        printed = result.cases[-1].stdout[-_LAST_LINE_BYTES:] if result.cases else b""
        last_line = printed.rstrip().rpartition(b"\n")[2].decode(errors="replace")
        usage = Usage(*map(max, zip(*each, strict=True)))
        return cls(verdict, result.passed, result.total, detail, result.sealed, usage, last_line)


class Backend(NamedTuple):
    name: str
    start: Callable[[Sequence[Item]], Future[list[SampleVerdict]]]
    batch_items: int
    batches_at_once: int
    most_time_ms: int = MAX_TIME_LIMIT_MS
    most_memory_mb: int = MAX_MEMORY_LIMIT_MB


Judged = list[tuple[ModelSample, SampleVerdict]]


class _Batch:
    """A source that no judge would take is the model's failure, so it gets CE and is not sent."""

    def __init__(self, samples: list[ModelSample], backend: Backend) -> None:
        self._samples, self._refused = samples, list(map(_refusal_of, samples))
        self.future = backend.start(
            [each.item() for each, no in zip(samples, self._refused, strict=True) if not no]
        )

    def judged(self) -> Judged:
        ran = iter(self.future.result())
        return [(each, no or next(ran)) for each, no in zip(self._samples, self._refused, strict=True)]


def run_samples(samples: Iterator[ModelSample], backend: Backend) -> Generator[Judged, None, None]:
    started: deque[_Batch] = deque()
    try:
        while batch := list(islice(samples, backend.batch_items)):
            started.append(_Batch(batch, backend))
            if len(started) == backend.batches_at_once:
                yield started.popleft().judged()
        while started:
            yield started.popleft().judged()
    finally:
        for each in started:
            each.future.cancel()


def not_judged(sample: ModelSample, ended: SampleVerdict) -> Exception:
    """Counting such a sample as failed would make the score wrong, so the run stops at it."""
    return sample.where.refusal(
        msg(
            "eval_not_judged",
            "This sample of {task!r} could not be judged, and the same command resumes from it. {cause}",
            task=str(sample.task_id),
            cause=ended.detail,
        )
    )


def _cause_in(failed: CaseRun) -> str:
    """Returns the last line that names a failure, or else that of stderr. Go's tests report on stdout."""
    stdout, stderr = (each[-_TAIL_BYTES:].decode(errors="replace") for each in (failed.stdout, failed.stderr))
    lines: list[str] = _NAMES_A_FAILURE.findall(stderr or stdout)
    return lines[-1] if lines else stderr.rstrip().rpartition("\n")[2]


def _refusal_of(sample: ModelSample) -> SampleVerdict | None:
    try:
        require_text(sample.program.prompt + sample.program.source, MAX_SOURCE_BYTES)
    except InvalidValue as error:
        return SampleVerdict(Verdict.CE, 0, sample.task.item.total, f"source: {error.message}")
    return None
