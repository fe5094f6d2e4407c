"""Cases per second as a multiple of cold interpreters, beside the floor and other sandboxes."""

import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import yaml

from benchmarks import chart
from benchmarks.common import (
    CASES,
    COLD_RUNS,
    PROGRAMS,
    SLOTS,
    alternate,
    cold,
    cold_rate,
    folder,
    judged_rate,
    median_ratio,
    row,
    seconds,
    server,
)
from tests.support.server import sum_problem

_FLOOR = "bare fork and wait"
_FORKS = """
import os, sys, time
os.sched_setaffinity(0, {int(sys.argv[1])})
began = time.perf_counter()
for _ in range(1000):
    os.waitpid(os.fork() or os._exit(0), 0)
print(1000 / (time.perf_counter() - began))
"""
_BUBBLEWRAP = ("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev")


def run():
    with server() as judge:
        slug = judge.add_problem(sum_problem(CASES))
        columns = [_measure(judge, slug, name, source) for name, source in PROGRAMS.items()]
    row("", *PROGRAMS)
    for peer in columns[0]:
        row(peer, *(f"{column[peer]:.2f}x" if column[peer] else "does not pass" for column in columns))
    for program, peer in (("bwrap", "bubblewrap"), ("dmoj-cli", "DMOJ")):
        if not shutil.which(program):
            row(f"{peer}: {program} is not on PATH")
    if path := os.environ.get("CHART"):
        judges = [{peer: ratio for peer, ratio in column.items() if peer != _FLOOR} for column in columns]
        Path(path).write_text(chart.draw(dict(zip(PROGRAMS, judges, strict=True))))


def _measure(judge, slug, name, source):
    runs = COLD_RUNS[name]
    judged_rate(judge.admin, slug, source, 2)
    with ExitStack() as stack:
        plain = stack.enter_context(cold(source))
        rates = {
            _FLOOR: _fork_rate,
            "emberjudge": lambda: judged_rate(judge.admin, slug, source),
        }
        if shutil.which("bwrap"):
            wrapped = stack.enter_context(cold(source, _BUBBLEWRAP))
            rates["bubblewrap"] = lambda: cold_rate(wrapped, runs)
        if shutil.which("dmoj-cli"):
            rates["DMOJ"] = _dmoj(stack.enter_context(folder()), source, runs // SLOTS)
        colds, *others = alternate(lambda: cold_rate(plain, runs), *rates.values(), rounds=3)
    return {peer: median_ratio(measured, colds) for peer, measured in zip(rates, others, strict=True)}


def _on_each_processor(action):
    with ThreadPoolExecutor(SLOTS) as threads:
        return list(threads.map(action, (sorted(os.sched_getaffinity(0)) * SLOTS)[:SLOTS]))


def _fork_rate():
    """Runs no program, so it is the same work in every column."""
    command = [sys.executable, "-I", "-c", _FORKS]
    return sum(_on_each_processor(lambda cpu: float(subprocess.check_output([*command, str(cpu)]))))


def _dmoj(work, source, cases):
    """Two of its judges with no site in front. A one-case run is subtracted, which leaves out their start."""
    for problem, count in (("one", 1), ("many", cases + 1)):
        (work / problem).mkdir()
        (work / problem / "in").write_text("1 2\n")
        (work / problem / "out").write_text("3\n")
        (work / problem / "init.yml").write_text(
            yaml.dump({"test_cases": [{"in": "in", "out": "out", "points": 1}] * count})
        )
    # It starts Python without site-packages.
    (work / "solution.py").write_text(
        f"import sys; sys.path.append({sysconfig.get_path('purelib')!r})\n{source}"
    )
    settings = {
        "runtime": {"python3": sys.executable},
        "problem_storage_root": [str(work)],
        "problem_storage_globs": [f"{work}/*"],
        "extra_fs": {"PY3": [{"recursive_dir": sys.prefix}, {"recursive_dir": sys.base_prefix}]},
    }
    (work / "judge.yml").write_text(yaml.dump(settings))

    def judge(problem, count):
        command = f"dmoj-cli -c judge.yml --no-ansi -- submit {problem} PY3 solution.py".split()
        outputs = _on_each_processor(
            lambda _: subprocess.run(command, cwd=work, capture_output=True, text=True)
        )
        return all(output.stdout.count(" AC ") == count for output in outputs)

    def rate():
        return SLOTS * cases / (seconds(lambda: judge("many", cases + 1)) - seconds(lambda: judge("one", 1)))

    return rate if judge("many", cases + 1) else lambda: 0
