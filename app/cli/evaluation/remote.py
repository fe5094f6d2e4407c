"""Runs samples on the server at EMBERJUDGE_URL."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

import httpx2
from pydantic_core import to_json

from app.cli.client import checked, connect
from app.cli.evaluation.results import SampleVerdict, failure_detail
from app.cli.evaluation.running import Backend
from judge.executions.model import Item
from judge.model.results import Verdict

_BATCH_ITEMS = 50
_BATCHES = 8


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
        yield Backend(start, _BATCH_ITEMS, _BATCHES)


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
    detail = result["error"] or result["compile_output"] or ""
    if failed := next((case for case in result["cases"] if case["verdict"] != Verdict.AC), None):
        detail = failure_detail(failed["message"], failed["stderr"])
    return SampleVerdict(
        result["verdict"] and Verdict(result["verdict"]), result["passed"], result["total"], detail
    )
