"""Runs samples on this machine."""

import gc
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from app.cli.evaluation.running import Backend, SampleVerdict
from judge.executions.model import Item
from judge.executions.running import execute_some
from judge.languages.python import Importable
from judge.scheduling.scheduler import Scheduler

_BATCH_ITEMS = 16
_BATCHES_PER_SLOT = 32  # so that the other slots have work while the oldest batch runs out its time


@contextmanager
def local_backend(starting: Future[Scheduler], python: Path | None) -> Iterator[Backend]:
    scheduler = starting.result()
    gc.freeze()  # or every collection, and the exit, would walk all the modules and tasks again
    importable = cache(scheduler.host.importable)
    yield Backend(
        f"{platform.node()} {python or sys.prefix}",
        lambda items: scheduler.start(_run(items, scheduler.self_tests.passes, importable)),
        _BATCH_ITEMS,
        _BATCHES_PER_SLOT * scheduler.slots,
    )


async def _run(
    items: Sequence[Item], offers: Callable[[str], bool], importable: Importable
) -> list[SampleVerdict]:
    items = [item.with_its_python(offers, importable) for item in items]
    verdicts: list[SampleVerdict] = []
    while left := items[len(verdicts) :]:
        verdicts += map(SampleVerdict.of, await execute_some(left))
    return verdicts
