"""Runs the tasks' own solutions. They show whether a task can be passed here, and what limits it needs."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, count
from pathlib import Path

import platformdirs

from app.cli.evaluation.layouts.evalplus import EvalPlus
from app.cli.evaluation.running import Backend, SampleVerdict, Usage, not_judged, run_samples
from app.cli.evaluation.samples import ModelSample
from app.cli.evaluation.tasks import BenchmarkTask
from judge.executions.model import DEFAULT_MEMORY_LIMIT_MB, DEFAULT_TIME_LIMIT_MS
from judge.model.messages import msg
from judge.model.results import Verdict

_MARGIN = 4


def reference_of(task: BenchmarkTask, attempt: int = 0) -> ModelSample | None:
    for code in task.layout.references()[attempt:]:
        return ModelSample(task.where, task.layout.task_id, task, code, task.item.language)
    return None


def run_references(
    tasks: Sequence[BenchmarkTask], backend: Backend, are_scored: bool
) -> Iterator[tuple[ModelSample, SampleVerdict]]:
    """Yields a verdict for each task that has a solution, once it has given the task its limits or its fault.

    Solutions that are scored keep to the limits that were given, as samples do, and always run.
    """
    for attempt in count():
        samples = []
        for task in tasks:
            if sample := reference_of(task, attempt):
                task.limits = _open_limits(task, backend, are_scored)
                if not are_scored and (known := _recall(sample, backend)):
                    _settle(task, known, backend)
                    yield sample, known
                else:
                    samples.append(sample)
        if not samples:
            return
        tasks = []
        with closing(run_samples(iter(samples), backend)) as batches:
            for sample, ended in chain.from_iterable(batches):
                if ended.verdict is Verdict.JE:
                    raise not_judged(sample, ended)
                if not ended.passed and reference_of(sample.task, attempt + 1):
                    tasks.append(sample.task)
                    continue
                _remember(sample, ended, backend)
                _settle(sample.task, ended, backend)
                yield sample, ended


def run_probes(tasks: Sequence[BenchmarkTask], backend: Backend) -> None:
    """Gives a fault to each task whose probe fails. Tasks with the same probe share one run."""
    verdicts: dict[str, SampleVerdict] = {}
    for task in tasks:
        if source := task.layout.probe():
            if source not in verdicts:
                [verdicts[source]] = backend.start([task.item.model_copy(update={"source": source})]).result()
            if not verdicts[source].passed:
                cause = verdicts[source].detail
                task.fault = msg("eval_prompt_fails", "Its prompt alone fails here. {cause}", cause=cause)


def _open_limits(task: BenchmarkTask, backend: Backend, keeps_given: bool) -> dict[str, int]:
    most = {"time_limit_ms": backend.most_time_ms, "memory_limit_mb": backend.most_memory_mb}
    return {name: value for name, value in most.items() if not (keeps_given and getattr(task.item, name))}


def _settle(task: BenchmarkTask, ended: SampleVerdict, backend: Backend) -> None:
    if not ended.passed:
        task.limits = {}
        task.fault = msg(
            "eval_reference_fails",
            "Its own solution fails here ({verdict}). {cause}",
            verdict=ended.verdict or "-",
            cause=ended.detail,
        )
        return
    given, used = task.item, ended.usage
    time_ms = max(DEFAULT_TIME_LIMIT_MS, _MARGIN * used.time_ms)
    sleep_ms = max(time_ms, _MARGIN * used.idle_ms)
    memory_mb = max(DEFAULT_MEMORY_LIMIT_MB, math.ceil(_MARGIN * used.memory_kb / 1024))
    if isinstance(task.layout, EvalPlus):
        # Its harness limits each call, and little else. Other limits would give other verdicts.
        time_ms, memory_mb = backend.most_time_ms, backend.most_memory_mb
        tests = task.layout.tests(ended.last_line, times_calls=not given.time_limit_ms)
        task.item = given.model_copy(update={"tests": tests})
    task.limits = {
        "time_limit_ms": given.time_limit_ms or min(time_ms, backend.most_time_ms),
        "sleep_limit_ms": given.sleep_limit_ms or given.time_limit_ms or min(sleep_ms, backend.most_time_ms),
        "memory_limit_mb": given.memory_limit_mb or min(memory_mb, backend.most_memory_mb),
    }


def _cache_file(sample: ModelSample, backend: Backend) -> Path | None:
    """Only EvalPlus's are kept. They take as long as the samples, and need no library that could go."""
    if not isinstance(sample.task.layout, EvalPlus):
        return None
    name = hashlib.sha256(f"{sample.digest} {backend.name}".encode(errors="replace")).hexdigest()[:32]
    return platformdirs.user_cache_path("emberjudge") / "references" / f"{name}.json"


def _remember(sample: ModelSample, ended: SampleVerdict, backend: Backend) -> None:
    if ended.passed and (path := _cache_file(sample, backend)):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps([ended.usage, ended.last_line]))


def _recall(sample: ModelSample, backend: Backend) -> SampleVerdict | None:
    if path := _cache_file(sample, backend):
        with suppress(OSError, ValueError, TypeError):
            usage, last_line = json.loads(path.read_bytes())
            return SampleVerdict(Verdict.AC, 1, 1, "", True, Usage(*usage), last_line)
    return None
