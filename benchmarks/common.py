"""The programs that are timed, and the ways to time them."""

import asyncio
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psutil

from judge.languages import language_named
from judge.sandbox.zygote import TUNING
from tests.support.server import A_PLUS_B, Server, submit

ROUNDS = 5
SLOTS = 2
CASES = 20
BATCH = 50
COLD_ENVIRONMENT = os.environ | TUNING

PROGRAMS = {
    "light": A_PLUS_B,
    "typical": "import bisect, collections, functools, heapq, itertools, math, random, re, sys\n" + A_PLUS_B,
    "numpy": "import numpy as np\nprint(np.array(input().split(), dtype=int).sum())\n",
}
COLD_RUNS = {"light": 120, "typical": 80, "numpy": 20}  # about half a second of each


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def median_seconds(action, rounds=ROUNDS):
    return statistics.median(seconds(action) for _ in range(rounds))


def alternate(*measures, rounds=ROUNDS):
    """Takes the measures in turn, so that a change in the machine's load reaches all alike."""
    return list(zip(*([measure() for measure in measures] for _ in range(rounds)), strict=True))


def median_ratio(numerators, denominators):
    return statistics.median(a / b for a, b in zip(numerators, denominators, strict=True))


def ms(duration_s):
    return f"{duration_s * 1000:,.{1 if duration_s < 0.1 else 0}f} ms"


def row(label, *cells):
    print(f"  {label:<48}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


@contextmanager
def folder():
    with tempfile.TemporaryDirectory(prefix="emberjudge-bench-") as name:
        yield Path(name)


@contextmanager
def server(slots=SLOTS, **settings):
    with folder() as data, Server(data, slots, languages=None, **settings) as running:
        running.admin.get("/languages")  # waits for the self-tests, which would share the processors
        yield running


@contextmanager
def cold(source, wrapper=()):
    """Yields a function that runs the source in a new interpreter with no sandbox, and returns its output."""
    with folder() as work:
        (work / "solution.py").write_text(source)
        command = [*wrapper, sys.executable, "-I", work / "solution.py"]
        with (work / "stderr").open("wb") as stderr:
            yield lambda stdin: subprocess.check_output(
                command, input=stdin, stderr=stderr, env=COLD_ENVIRONMENT
            )


def cold_threads():
    """A thread for each slot. As slots do, they keep to a processor each when there are just so many."""
    processors = sorted(os.sched_getaffinity(0))
    places = itertools.cycle([{each} for each in processors] if len(processors) == SLOTS else [processors])
    return ThreadPoolExecutor(SLOTS, initializer=lambda: os.sched_setaffinity(0, next(places)))


def cold_rate(run, runs):
    with cold_threads() as threads:
        began = time.perf_counter()
        outputs = set(threads.map(run, [b"1 2\n"] * runs))
        elapsed_s = time.perf_counter() - began
    assert outputs == {b"3\n"}
    return runs / elapsed_s


def judged_rate(client, slug, source, count=BATCH, language="python"):
    """Cases per second, from sending a batch until all of it is done."""
    began = time.perf_counter()
    items = batch(client, slug, source, count, 60, language)
    elapsed_s = time.perf_counter() - began
    assert {item["verdict"] for item in items} == {"AC"}
    return sum(len(item["cases"]) for item in items) / elapsed_s


def versus_cold(label, judge_once, run_cold, rounds=ROUNDS):
    """Prints both times, and how many times faster the judge is."""
    judge_once()
    colds, judged = alternate(lambda: seconds(run_cold), lambda: seconds(judge_once), rounds=rounds)
    row(
        label,
        ms(statistics.median(colds)),
        ms(statistics.median(judged)),
        f"{median_ratio(colds, judged):.1f}x",
    )


def footprint(judge, label):
    """Prints the memory, descriptors and processes of a server and all below it, once it has settled."""
    time.sleep(1)
    root = psutil.Process(judge.process.pid)
    family = [root, *root.children(recursive=True)]
    memory = [each.memory_full_info() for each in family]
    shared_once, summed = (sum(getattr(each, kind) for each in memory) / 1e6 for kind in ("pss", "rss"))
    descriptors = sum(each.num_fds() for each in family)
    row(label, f"{shared_once:.0f} MB", f"{summed:.0f} MB", descriptors, len(family))


def accepted(client, slug, source):
    submission = submit(client, slug, source)
    assert submission["verdict"] == "AC", submission["verdict"]
    return submission


def batch(client, slug, source, count, wait=0, language="python"):
    """Submits that many distinct sources."""
    comment = "#" if language_named(language).family == "python" else "//"
    submissions = [
        {"problem": slug, "language": language, "source": f"{source}{comment} {time.time_ns()} {number}\n"}
        for number in range(count)
    ]
    response = client.post("/submissions/batch", params={"wait": wait}, json={"submissions": submissions})
    return response.raise_for_status().json()["items"]


async def bare_request(url, line, token="", body=""):
    """The status and the body, by bare HTTP, so that the clients leave the processors to the server."""
    host, port = url.removeprefix("http://").split(":")
    reader, writer = await asyncio.open_connection(host, port)
    headers = f"Host: {host}\r\nConnection: close\r\nAuthorization: Bearer {token}"
    headers += f"\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    writer.write(f"{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
    answer = await reader.read()
    writer.close()
    return int(answer.split(b" ", 2)[1]), answer.partition(b"\r\n\r\n")[2]
