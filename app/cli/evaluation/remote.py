"""Runs samples on the server at EMBERJUDGE_URL."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

import httpx2
from pydantic_core import to_json

from app.accounts.schemas import User
from app.cli.client import checked, connect
from app.cli.evaluation.running import Backend, SampleVerdict
from app.runs.limits import highest_limits
from judge.executions.model import Execution, Item
from judge.model.runs import CaseRun

_BATCH_ITEMS = 50
_BATCHES = 8
_CASE_FIELDS = ("verdict", "stdout", "stderr", "exit_code", "time_ms", "wall_time_ms", "memory_kb", "message")


@contextmanager
def remote_backend() -> Iterator[Backend]:
    def start(items: Sequence[Item]) -> Future[list[SampleVerdict]]:
        def run() -> None:
            try:
                future.set_result(_run(server, items))
            except Exception as error:
                future.set_exception(error)

        future: Future[list[SampleVerdict]] = Future()
        future.set_running_or_notify_cancel()
        threading.Thread(target=run, daemon=True).start()  # a pool's threads would hold up Ctrl+C
        return future

    with connect() as server:
        most = highest_limits(User.model_validate(checked(server.get("/users/me")).json()))
        name = str(server.base_url)
        yield Backend(name, start, _BATCH_ITEMS, _BATCHES, most.time_limit_ms, most.memory_limit_mb)


def _run(server: httpx2.Client, items: Sequence[Item]) -> list[SampleVerdict]:
    """Waits out an ordinary user's limits. A batch that is refused goes in halves, as it may never fit."""
    body = to_json({"items": [item.model_dump(exclude_defaults=True) for item in items]})
    while True:
        response = server.post("/executions", content=body, headers={"Content-Type": "application/json"})
        if response.status_code == 429:
            time.sleep(int(response.headers.get("Retry-After", 1)))
        if response.status_code in (413, 429) and (half := len(items) // 2):
            return _run(server, items[:half]) + _run(server, items[half:])
        if response.status_code != 429:
            return list(map(_verdict_in, checked(response).json()["items"]))


def _verdict_in(result: dict[str, Any]) -> SampleVerdict:
    cases = [CaseRun.model_validate({name: case[name] for name in _CASE_FIELDS}) for case in result["cases"]]
    execution = Execution(
        **{name: result[name] for name in ("verdict", "passed", "total", "sealed")},
        cases=cases,
        compile_output=result["error"] or result["compile_output"],
    )
    return SampleVerdict.of(execution)
