"""Runs samples on this machine."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager

from app.cli.evaluation.results import SampleVerdict, failure_detail
from app.cli.evaluation.running import Backend
from judge.executions.model import Execution, Item
from judge.executions.running import execute_some
from judge.model.results import Verdict
from judge.scheduling.scheduler import Scheduler

_BATCH_ITEMS = 16
_BATCHES_PER_SLOT = 32  # so that the other slots have work while the oldest batch runs out its time


@contextmanager
def local_backend(starting: Future[Scheduler]) -> Iterator[Backend]:
    scheduler = starting.result()
    gc.freeze()  # or every collection, and the exit, would walk all the modules and tasks again
    yield Backend(
        lambda items: scheduler.start(_run(items, scheduler.self_tests.passes)),
        _BATCH_ITEMS,
        _BATCHES_PER_SLOT * scheduler.slots,
    )


async def _run(items: Sequence[Item], offers: Callable[[str], bool]) -> list[SampleVerdict]:
    items = [item.with_its_python(offers) for item in items]
    verdicts: list[SampleVerdict] = []
    while left := items[len(verdicts) :]:
        verdicts += map(_verdict_in, await execute_some(left))
    return verdicts


def _verdict_in(result: Execution) -> SampleVerdict:
    detail = result.error or result.compile_output or ""
    if failed := next((case for case in result.cases if case.verdict is not Verdict.AC), None):
        detail = failure_detail(str(failed.message or ""), failed.stderr.decode(errors="replace"))
    return SampleVerdict(result.verdict, result.passed, result.total, detail)
