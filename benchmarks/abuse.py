"""What callers who want too much can cost: the server's memory, /healthz, and an honest submission."""

import json
import multiprocessing
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.common import CASES, SLOTS, accepted, batch, ms, row, seconds, server
from judge.sandbox.model import MIB
from tests.support.postgres import Postgres, find_binaries
from tests.support.server import A_PLUS_B, sum_problem, wait_until
from tests.support.wire import answer, connect, head

_LOAD_S = 3
_TARGETS = (500e6, 1, 3)  # bytes of memory, and seconds for /healthz and for the submission
_SLEEPERS = 40
_SLEEP_S = 0.1
_CONTROL_BYTES = "import sys; sys.stdout.write('\\1' * 9000); sys.stderr.write('\\1' * 9000)"


def run():
    row("load", "peak memory", "worst /healthz", "worst submission")
    _measure_all("SQLite")
    if not find_binaries():
        print("  PostgreSQL is not installed")
        return
    with Postgres() as postgres:
        _measure_all("PostgreSQL", database_url=postgres.new_database())


def _measure_all(database, **settings):
    row(database)
    with server(**settings) as judge:
        scene = _Scene(judge)
        for load in _LOADS:
            _measure(scene, load.__doc__, [load])
        _measure(scene, "all of those at once", _LOADS)


class _Scene:
    """The problems and accounts that the loads use, on the server that this benchmark started."""

    def __init__(self, judge):
        self.judge = judge
        self.slug = judge.add_problem(sum_problem(CASES))
        self.timed_slug = judge.add_problem(sum_problem(27, time_limit_ms=500))
        self.large_slug = judge.add_problem(sum_problem(10_000))
        samples = [{"input": f"{n} 0\n", "answer": f"{n}\n", "sample": n < 3} for n in range(4)]
        self.samples_slug = judge.add_problem(sum_problem() | {"cases": samples})
        self._usernames = []

    def new_user(self):
        self._usernames.append(f"user{time.time_ns()}")
        return self.judge.register(self._usernames[-1])

    def cancel_all_work(self):
        while self._usernames:
            self.judge.admin.patch(f"/admin/users/{self._usernames.pop()}", json={"disabled": True})
        metrics = f"{self.judge.url}/metrics"
        wait_until(lambda: "\nemberjudge_queue_depth 0" in self.judge.admin.get(metrics).text, 120)


def _measure(scene, label, loads):
    """Prints the worst of each figure while the loads run, with a mark on those that miss their target."""
    honest, process = scene.new_user(), Path(f"/proc/{scene.judge.process.pid}")
    requests = [request for load in loads for request in load(scene)]
    (process / "clear_refs").write_text("5")  # resets the peak
    # In a process of its own, or the loads' threads would delay those that measure.
    forking = multiprocessing.get_context("fork")
    done = forking.Event()
    loader = forking.Process(target=_apply, args=(scene.judge, requests, done))
    loader.start()

    def worst(action):
        values = [seconds(action)]
        while not done.wait(0.1):
            values.append(seconds(action))
        return max(values)

    def health():
        with connect(scene.judge, head("GET /healthz")) as connection:
            assert answer(connection)[0] == 200

    def submission():
        accepted(honest, scene.slug, A_PLUS_B)

    with ThreadPoolExecutor(2) as threads:
        measuring = [threads.submit(worst, action) for action in (health, submission)]
        time.sleep(_LOAD_S * (2 if len(loads) > 1 else 1))
        done.set()
    loader.join()
    assert loader.exitcode == 0
    health_s, submission_s = (each.result() for each in measuring)
    peak = int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]) * 1024
    # A newcomer may also wait for one case of each sleeper.
    allowed_wait_s = _SLEEPERS * _SLEEP_S / SLOTS if _sleepers in loads else 0
    figures = (peak, health_s, submission_s - allowed_wait_s)
    cells = (f"{peak / 1e6:.0f} MB", ms(health_s), ms(submission_s))
    marks = ["" if figure < target else "MISSED " for figure, target in zip(figures, _TARGETS, strict=True)]
    row(f"  {label}", *(mark + cell for mark, cell in zip(marks, cells, strict=True)))
    scene.cancel_all_work()


def _apply(judge, requests, done):
    """Sends each request on a connection of its own, reads no answer, and holds them all until `done`."""

    def send(connection, data):
        with suppress(OSError):  # the server may refuse it
            connection.sendall(data)

    with ExitStack() as stack:
        for data in requests:
            connection = stack.enter_context(connect(judge))
            threading.Thread(target=send, args=(connection, data), daemon=True).start()
        done.wait()


def _post(path, user, body):
    data = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
    return head(f"POST {path}", user, len(data)) + data


# Each load makes what it needs, and returns the requests to send.


def _slow_decoding(_):
    """40 files that are slow to decode"""
    source = b"# coding: punycode\n-" + b"9" * 300_000
    return [head("POST /fragments/source", None, None, f"Content-Length: {len(source)}") + source] * 40


def _endless_headers(_):
    """20 headers of 20 MB"""
    return [b"GET /healthz HTTP/1.1\r\nCookie: " + b"a" * 20_000_000] * 20


def _unfinished_logins(_):
    """400 unfinished logins"""
    return [_post("/api/v1/tokens", None, b" " * size)[:-1] for size in (2 * MIB, 16_000)] * 200


def _unfinished_runs(scene):
    """30 unfinished runs of 32 MiB"""
    return [_post("/api/v1/runs", scene.new_user(), b" " * 32 * MIB)[:-1]] * 30


def _ballooning_json(scene):
    """4 bodies of 32 MiB of `{},`"""
    body = b'{"ignored": [' + b"{}," * 11_000_000 + b"{}]}"
    return [_post("/api/v1/submissions/batch", scene.new_user(), body) for _ in range(4)]


def _large_runs(scene, start=""):
    """8 users' runs with 15 MiB of input"""
    body = {"source": "pass", "stdin": start + "a" * 15 * MIB}
    return [_post("/api/v1/runs", scene.new_user(), body) for _ in range(8)]


def _wide_runs(scene):
    """the same, with an emoji in each"""
    return _large_runs(scene, "\N{FIRE}")  # which makes Python keep four bytes a character


def _large_answers(scene):
    """10 batches that print control bytes"""
    items = [{"problem": scene.samples_slug, "source": f"{_CONTROL_BYTES} # {n}"} for n in range(100)]
    body = {"submissions": items}
    return [_post("/api/v1/submissions/batch?wait=2", scene.new_user(), body) for _ in range(10)]


def _unread_streams(scene):
    """30 unread streams of 10,000 cases"""
    user = scene.new_user()
    [submission] = batch(user, scene.large_slug, A_PLUS_B, 1)
    return [head(f"GET /api/v1/submissions/{submission['id']}/events", user)] * 30


def _unread_answers(scene):
    """200 unread answers of 1.5 MB, 4 deep"""
    user = scene.new_user()
    [submission] = batch(user, scene.slug, "(#" + "\1" * 250_000, 1)
    return [head(f"GET /api/v1/submissions/{submission['id']}", user) * 4] * 200


def _endless_loop(scene):
    """an endless loop on 27 cases"""
    return [
        _post("/api/v1/submissions", scene.new_user(), {"problem": scene.timed_slug, "source": "while 1: 0"})
    ]


def _sleepers(scene):
    """40 accounts whose cases sleep for 100 ms"""
    body = {"problem": scene.slug, "source": f"import time; time.sleep({_SLEEP_S})\n{A_PLUS_B}"}
    return [_post("/api/v1/submissions", scene.new_user(), body) for _ in range(_SLEEPERS)]


_LOADS = (
    _slow_decoding,
    _endless_headers,
    _unfinished_logins,
    _unfinished_runs,
    _ballooning_json,
    _large_runs,
    _wide_runs,
    _large_answers,
    _unread_streams,
    _unread_answers,
    _endless_loop,
    _sleepers,
)
