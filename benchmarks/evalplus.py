"""`eval` against EvalPlus's own harness, on the same samples and with as many workers: verdicts and times.

    python -m benchmarks.evalplus PYTHON HumanEvalPlus.jsonl.gz SAMPLES...

PYTHON is that of a virtual environment with `evalplus`. The harness has no sandbox, so it runs in bubblewrap.
Both start with no cache, so the first file also pays for the references. The harness's time ends with its
scores, though its process lingers for up to 20 s more.
"""

import argparse
import gzip
import json
import os
import resource
import subprocess
import time
from pathlib import Path

from benchmarks.common import SLOTS, folder, row
from tests.support.server import COMMAND, environment

HARNESS = """
import os, sys
from evalplus.evaluate import evaluate
evaluate(sys.argv[1], "samples.jsonl", parallel=int(sys.argv[2]))
os._exit(0)
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=lambda path: Path(path).absolute())
    parser.add_argument("tasks", type=Path)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--slots", type=int, default=SLOTS)
    given = parser.parse_args()
    row("wall (CPU)", "emberjudge", "EvalPlus", "ratio", "same verdicts")
    with folder() as place:
        (place / "tasks.jsonl").write_bytes(gzip.decompress(given.tasks.read_bytes()))
        for samples in given.samples:
            (place / "samples.jsonl").write_bytes(samples.read_bytes())
            (ours, our_times), (theirs, their_times) = (each(place, given) for each in (_eval, _harness))
            different = sorted(key for key in theirs if ours[key] != theirs[key])
            row(
                f"{samples.name}: {sum(theirs.values())} pass there",
                *(f"{wall:.1f} s ({cpu:.1f})" for wall, cpu in (our_times, their_times)),
                "{:.1f}× ({:.1f}×)".format(*(a / b for a, b in zip(their_times, our_times, strict=True))),
                f"{len(theirs) - len(different)} of {len(theirs)}",
            )
            for task, number in different:
                print(f"    {task}, sample {number}: passes only {'here' if ours[task, number] else 'there'}")


def _eval(place, given):
    command = [COMMAND, "eval", "samples.jsonl", "tasks.jsonl", "--slots", str(given.slots)]
    times = _timed(command, cwd=place, env=environment() | {"XDG_CACHE_HOME": str(place / "cache")})
    path, by_task = place / "samples.results.jsonl", {}
    for result in map(json.loads, path.read_text().splitlines()):
        by_task.setdefault(result["task_id"], []).append(result["passed"])
    path.unlink()
    return _numbered(by_task), times


def _harness(place, given):
    name, home = "mbpp" if "mbpp" in given.tasks.name.lower() else "humaneval", given.python.parents[1]
    confined = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    confined += ["--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/run"]
    confined += ["--tmpfs", "/tmp", "--ro-bind", home, home, "--bind", place, place, "--chdir", place]
    settings = {"PATH": os.environ["PATH"], "HOME": place, "OPENBLAS_NUM_THREADS": "1"}
    settings[f"{name.upper()}_OVERRIDE_PATH"] = place / "tasks.jsonl"
    times = _timed(
        [*confined, "--as-pid-1", given.python, "-c", HARNESS, name, str(given.slots)], env=settings
    )
    path = place / "samples_eval_results.json"
    by_task = {
        task: [each["base_status"] == each["plus_status"] == "pass" for each in results]
        for task, results in json.loads(path.read_text())["eval"].items()
    }
    path.unlink()
    return _numbered(by_task), times


def _numbered(by_task):
    return {(task, number): passed for task, each in by_task.items() for number, passed in enumerate(each, 1)}


def _timed(command, **options):
    def clocks():
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = clocks()
    ran = subprocess.run(command, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stderr[-2000:]
    return [after - began for began, after in zip(before, clocks(), strict=True)]


if __name__ == "__main__":
    main()
