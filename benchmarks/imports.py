"""Importing 500 small problems of each format into a new server, and importing them again."""

import time

import psutil

from benchmarks.common import row, server
from tests.judge.packages.building import zipped
from tests.support.exports import fps, fps_item, hydro, pairs, qingdaou

_PROBLEMS, _TESTS = 500, 10


def run():
    tests = {n: pairs(100 * n, _TESTS) for n in range(1, _PROBLEMS + 1)}
    collections = {
        "FPS": fps(*(fps_item(f"Sum {n}", tests=each) for n, each in tests.items())).encode(),
        "Hydro": _zip(hydro(f"{n}/", pid=f"P{n}", tests=each) for n, each in tests.items()),
        "QingdaoU, with solutions to run": _zip(
            qingdaou(f"{n}/", each, [100] * _TESTS, display_id=f"Q{n}") for n, each in tests.items()
        ),
    }
    row("", "first", "server CPU", "again", "peak memory")
    for label, content in collections.items():
        with server() as judge:
            process = psutil.Process(judge.process.pid)
            before_s = sum(process.cpu_times()[:2])
            first_s = _import(judge, content, "created")
            cpu_s = sum(process.cpu_times()[:2]) - before_s
            again_s = _import(judge, content, "unchanged")
            row(
                label, *(f"{each:.1f} s" for each in (first_s, cpu_s, again_s)), f"{_peak_mb(process.pid)} MB"
            )


def _zip(problems):
    return zipped({name: content for files in problems for name, content in files.items()})


def _import(judge, content, outcome):
    start = time.perf_counter()
    results = judge.admin.post("/admin/imports", content=content, timeout=600).raise_for_status().json()
    assert results["counts"] == {outcome: _PROBLEMS}, results["counts"]
    return time.perf_counter() - start


def _peak_mb(pid):
    with open(f"/proc/{pid}/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) // 1024
