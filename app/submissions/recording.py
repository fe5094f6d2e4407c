"""Stores what a worker has found since its last round, in one commit."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

import structlog

from app.core.database import Database
from app.core.metrics import Metrics
from app.queue.hub import DONE, PROGRESS, Hub
from app.submissions import state
from app.submissions.judging import Judging
from app.submissions.state import Pending
from judge.model.results import Result, SampleResult, Verdict

_SMALL_RESULT = 4096  # characters of samples' output
_MOST_OF_LARGE_RESULTS = 128 * 1024  # the same, in one round

log = structlog.get_logger()


@dataclass(frozen=True)
class Recorder:
    database: Database
    hub: Hub
    metrics: Metrics
    quota_bytes: int

    def record(self, active: Mapping[Pending, Judging], *, progress: bool, check_all: bool) -> list[Pending]:
        """Stores the results and, with `progress`, the new cases. Returns the submissions that are settled.

        Those that were cancelled or rejudged meanwhile are settled too. `check_all` looks for every one.
        """
        running = {key: each for key, each in active.items() if each.result is None}
        results = _one_round_of({key: each for key, each in active.items() if key not in running})
        news = {
            key: checkpoint
            for key, each in (running.items() if progress else ())
            if each.started_at and each.recorded != (checkpoint := each.checkpoint())
        }
        checked = list(running if check_all else news)
        if not (results or checked):
            return []
        with self.database.write() as connection:
            wanted = set[Pending]()
            if checked:
                state.lock_users(connection, {key.user_id for key in results})
                wanted.update(state.still_pending(connection, [*checked, *results]))
            if new := {
                key: running[key].increment_to(checkpoint)
                for key, checkpoint in news.items()
                if key in wanted
            }:
                state.record_progress(connection, new, (key for key in new if running[key].recorded is None))
                self.hub.publish(connection, PROGRESS, [key.id for key in new])
            stored = state.record_results(connection, results, self.quota_bytes) if results else []
            self.hub.publish(connection, DONE, [key.id for key in stored])
        for key, checkpoint in news.items():
            running[key].recorded = checkpoint
        for key in stored:
            self._count(active[key], results[key].verdict)
        return [*results, *(key for key in checked if key not in wanted)]

    def hand_back(self, active: Mapping[Pending, Judging]) -> None:
        """Stores every result, however large, and queues the other submissions again."""
        results = {key: each.result for key, each in active.items() if each.result}
        with self.database.write() as connection:
            state.lock_users(connection, {key.user_id for key in active})
            stored = state.record_results(connection, results, self.quota_bytes)
            self.hub.publish(connection, DONE, [key.id for key in stored])
            state.hand_back(connection, active)

    def _count(self, judging: Judging, verdict: Verdict) -> None:
        submission = judging.submission
        # Anyone can read the metrics, and on a quiet server they would tell what an exam withholds.
        if not (submission.exam_id or submission.under_exam) or verdict is Verdict.JE:
            self.metrics.verdicts.labels(verdict.value).inc()
            if judging.started_at:
                self.metrics.judging.observe(time.monotonic() - judging.started_at)
        log.info("judged", submission=submission.id, problem=submission.problem.slug, verdict=verdict.value)


def _one_round_of(done: Mapping[Pending, Judging]) -> dict[Pending, Result]:
    """Chooses all small results and the first few large ones, since whoever submits waits for the round."""
    chosen, room = {}, _MOST_OF_LARGE_RESULTS
    for key, judging in done.items():
        assert judging.result
        samples = (case for case in judging.result.cases if isinstance(case, SampleResult))
        size = sum(len(case.stdout) + len(case.stderr) for case in samples)
        if size <= _SMALL_RESULT or room > 0:
            chosen[key], room = judging.result, room - size
        else:
            judging.is_put_off = True
    return chosen
