"""A class at work: turns, 500 clients waiting at once, kills under load, and 100,000 cases."""

import asyncio
import json
import multiprocessing
import random
import signal
import sqlite3
import statistics
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress

import httpx2

from benchmarks.common import (
    CASES,
    PROGRAMS,
    accepted,
    bare_request,
    batch,
    footprint,
    judged_rate,
    ms,
    row,
    seconds,
    server,
)
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

_CLIENTS = 500
_KILLS = 20


def run():
    for part in (_turns, _waiting_clients, _kills, _soak):
        with server() as judge:
            part(judge, judge.add_problem(sum_problem(CASES)))


def _turns(judge, slug):
    hog, other = judge.service_account(), judge.register()
    last = batch(hog, slug, A_PLUS_B, 1000)[-1]["id"]
    row(
        "behind a batch of 1,000, the worst of ten",
        ms(max(seconds(lambda: accepted(other, slug, A_PLUS_B)) for _ in range(10))),
    )
    hog.get(f"/submissions/{last}?wait=60")
    submit(hog, judge.add_problem(sum_problem(100, time_limit_ms=1000)), "while True: pass", wait=0.2)
    row(
        "behind 100 endless cases of 1 s, the worst of five",
        ms(max(seconds(lambda: accepted(other, slug, A_PLUS_B)) for _ in range(5))),
    )


def _waiting_clients(judge, slug):
    anonymous = judge.client()

    def register(number):
        return anonymous.post("/users", json={"username": f"u{number}", "password": "a long phrase"}).json()[
            "token"
        ]

    with ThreadPoolExecutor(2) as threads:
        tokens = list(threads.map(register, range(_CLIENTS)))
    body = json.dumps({"problem": slug, "source": A_PLUS_B})

    async def crowd():
        requests = (_request(judge.url, "POST /api/v1/submissions?wait=60", token, body) for token in tokens)
        return await asyncio.gather(*requests)

    # In a process of its own, or it would be timing the crowd's side too.
    with ProcessPoolExecutor(1) as process, multiprocessing.Manager() as manager:
        reading, done = manager.Event(), manager.Event()
        reader = process.submit(_keep_listing, judge.url, reading, done)
        reading.wait()
        began = time.perf_counter()
        try:
            results = asyncio.run(crowd())
        finally:
            done.set()
        times = reader.result()
    passed = sum(result.get("verdict") == "AC" for result in results)
    row("500 users submit at the same instant", f"{passed} accepted", ms(time.perf_counter() - began))
    percentiles = statistics.quantiles(times, n=100, method="inclusive")
    row(
        f"  GET /problems meanwhile, {len(times)} times",
        f"p50 {ms(percentiles[49])}",
        f"p99 {ms(percentiles[98])}",
        f"worst {ms(max(times))}",
    )


def _keep_listing(url, reading, done):
    async def timed_list():
        began = time.perf_counter()
        assert (await _request(url, "GET /api/v1/problems"))["items"]
        return time.perf_counter() - began

    async def at_a_steady_rate():
        """So that a stall counts for as long as it lasts."""
        await timed_list()
        reading.set()
        lists = []
        while not done.is_set():
            lists.append(asyncio.create_task(timed_list()))
            await asyncio.sleep(0.02)
        return await asyncio.gather(*lists)

    return asyncio.run(at_a_steady_rate())


async def _request(*request):
    return json.loads((await bare_request(*request))[1])


def _kills(judge, slug):
    generator, acknowledged, stop = random.Random(1), [], threading.Event()

    def keep_submitting():
        while not stop.wait(0.03):
            with suppress(httpx2.TransportError):
                acknowledged.extend(item["id"] for item in batch(judge.admin, slug, A_PLUS_B, 4))

    with ThreadPoolExecutor(1) as thread:
        submitting = thread.submit(keep_submitting)
        try:
            for _ in range(_KILLS):
                time.sleep(generator.uniform(0, 1))
                judge.stop(signal.SIGKILL)
                judge.start()
        finally:
            stop.set()
        submitting.result()
    with closing(sqlite3.connect(judge.data_dir / "emberjudge.sqlite3")) as database:
        wait_until(
            lambda: not database.execute("SELECT 1 FROM submissions WHERE verdict IS NULL").fetchone(), 120
        )
        verdicts = dict(database.execute("SELECT id, verdict FROM submissions"))
    lost = sum(verdicts.get(id) != "AC" for id in acknowledged)
    twice = judge.admin.get(f"/problems/{slug}").json()["stats"]["submissions"] - len(verdicts)
    row(
        f"{_KILLS} kills under load",
        f"{len(acknowledged)} acknowledged",
        f"{lost} lost",
        f"{twice} counted twice",
    )


def _soak(judge, slug):
    row("the whole idle service", "memory (PSS)", "sum of RSS", "descriptors", "processes")
    footprint(judge, "  at start")
    for done in range(1, 101):
        judged_rate(judge.admin, slug, list(PROGRAMS.values())[done % len(PROGRAMS)])
        if done in (10, 50, 100):
            footprint(judge, f"  after {done},000 cases of all three programs")
