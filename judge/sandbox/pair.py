"""Watches sealed tests and their source, which run at once and take turns on a socket.

Each has its own output and limits. Waiting for the other is free, and so is passing values: that costs both
about the same, so the source may use as much time beyond its limit as the tests have used.
"""

import select
import time
from collections.abc import Callable

from judge.sandbox.meter import TICK_S, activity_of, cpu_ms_of
from judge.sandbox.model import Stop
from judge.sandbox.watch import UNWATCHED_MS, Watched, Watcher


def follow_pair(
    source: Watcher, tests: Watcher, source_ms: int, is_cancelled: Callable[[], bool]
) -> tuple[Watched, Watched]:
    """Returns once both have ended. The tests end when the source does, and it is ended when they do."""
    if tests.zygote.has_ended(UNWATCHED_MS) and source.zygote.has_ended(UNWATCHED_MS):
        return source.finish(), tests.finish()
    ended: dict[Watcher, Watched] = {}
    events, next_tick = select.poll(), time.monotonic() + TICK_S
    for descriptor in (*source.zygote.descriptors, *tests.zygote.descriptors):
        events.register(descriptor, select.POLLIN)
    while len(ended) < 2:
        events.poll(max(0.0, next_tick - time.monotonic()) * 1000)
        for watcher in (source, tests):
            if watcher not in ended and watcher.collect(0):
                ended[watcher] = watcher.finish()
                for descriptor in watcher.zygote.descriptors:
                    events.unregister(descriptor)
        if time.monotonic() < next_tick:
            continue
        next_tick = time.monotonic() + TICK_S
        if not ended:
            _tick_both(source, tests, source_ms, is_cancelled())
        elif source not in ended:
            source.tick(must_end=True)
        elif tests not in ended:
            tests.tick(must_end=is_cancelled())
    return ended[source], ended[tests]


def _tick_both(source: Watcher, tests: Watcher, source_ms: int, must_end: bool) -> None:
    # They may change turns between two looks, and so both seem to sleep.
    is_either_busy = any(activity_of(each.pid).is_busy for each in (source, tests, source, tests))
    for watcher in (source, tests):
        watcher.tick(must_end, may_sleep=is_either_busy)
    if (excess_ms := cpu_ms_of(source.pid) - source_ms) > 0 and excess_ms > cpu_ms_of(tests.pid):
        source.kill(Stop.TIME)
