"""Starts the sandbox for a local evaluation.

Most of a short evaluation is its start. So the sandbox starts first, on a thread, while the rest of the
command is still being imported and the files are being read.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from app.core.settings import Settings, usable_cpus
from judge.languages import language_named
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime
from judge.scheduling.scheduler import Scheduler, open_scheduler

_FEW_SAMPLES_BYTES = MIB // 8


@contextmanager
def starting_scheduler(
    slots: int | None, python: Path | None, inputs: Sequence[Path]
) -> Iterator[Future[Scheduler]]:
    """With `python`, that interpreter is the only Python."""
    settings, is_short = Settings(), inputs[0].is_file() and inputs[0].stat().st_size < _FEW_SAMPLES_BYTES
    if python:
        settings.pythons = {DEFAULT_LANGUAGE: str(python)}
        runtimes = [
            each
            for each in settings.runtimes()
            if each.name == DEFAULT_LANGUAGE or not language_named(each.name).is_python
        ]
    else:
        runtimes = [_quick_to_start(each, is_short) for each in settings.runtimes()]
    private = [*settings.private_paths, *inputs]
    opening = open_scheduler(runtimes, slots or usable_cpus(), private, folder=settings.folder_limits)
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        yield pool.submit(stack.enter_context, opening)


def _quick_to_start(runtime: Runtime, is_short: bool) -> Runtime:
    """Leaves numpy until a sample imports it. A short run does not repay the smallest zygotes either."""
    if runtime.name != DEFAULT_LANGUAGE:
        return runtime
    preloads = tuple(each for each in runtime.preloads if "typing" in each or not is_short)
    return replace(runtime, self_test=Runtime.self_test, preloads=preloads)
