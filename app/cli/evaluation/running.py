"""Feeds samples to whatever runs them, in batches, and takes their verdicts in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from typing import NamedTuple

from app.cli.evaluation.files import ModelSample
from app.cli.evaluation.results import SampleVerdict
from judge.executions.model import Item
from judge.model.problem import MAX_SOURCE_BYTES
from judge.model.results import Verdict
from judge.model.validation import InvalidValue, require_text

Judged = list[tuple[ModelSample, SampleVerdict]]


class Backend(NamedTuple):
    start: Callable[[Sequence[Item]], Future[list[SampleVerdict]]]
    batch_items: int
    batches_at_once: int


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


def _refusal_of(sample: ModelSample) -> SampleVerdict | None:
    try:
        require_text(sample.source, MAX_SOURCE_BYTES)
    except InvalidValue as error:
        return SampleVerdict(Verdict.CE, 0, sample.task.item.total, f"source: {error.message}")
    return None
