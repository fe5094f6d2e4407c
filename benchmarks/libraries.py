"""BigCodeBench's or DS-1000's own solutions, against a plain start of the same Python for each.

    python -m benchmarks.libraries PYTHON TASKS [--sample N] [--plain FILE]

Tasks that name the network or other processes are left out. The plain runs need bubblewrap, since these
programs write and remove files. Its own time is taken off, and they find matplotlib's cache filled.
"""

import argparse
import gzip
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from benchmarks.common import SLOTS, folder, row
from judge.sandbox.zygote import TUNING

CPU_LIMIT_S = 60
MEMORY_LIMIT_MB = 4096
_WALL_LIMIT_S = 900
_NETWORK_OR_PROCESSES = re.compile(
    r"\b(socket|requests|urllib\.request|urlopen|urlretrieve|http\.(server|client)|ftplib|smtplib|ssl|geopy"
    r"|wikipedia|mechanize|sendgrid|nltk\.download|load_dataset|fetch_california_housing"
    r"|subprocess|multiprocessing|ProcessPoolExecutor|psutil|pytesseract|os\.(system|kill|fork|popen))\b"
)
_HOME = "/home/plain"


def read_tasks(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def name_of(task):
    return str(task["task_id"] if "task_id" in task else task["metadata"]["problem_id"])


def program_of(task):
    """Returns one script that tests the task's solution as the set's own harness does."""
    if "code_context" not in task:
        source = task["prompt"] + task["canonical_solution"]
        return f"{source}\n{task['test']}\nimport unittest\nunittest.main()\n"
    tests = [name for name in ("test_execution", "test_string") if f"def {name}(" in task["code_context"]]
    return "\n".join([task["code_context"], *(f"{name}({task['reference_code']!r})" for name in tests)])


def is_self_contained(task):
    code = ("prompt_wo_doc", "canonical_solution", "test", "reference_code", "code_context")
    return not any(_NETWORK_OR_PROCESSES.search(task.get(part, "")) for part in code)


@cache
def _readable(python):
    asked = [python, "-I", "-c", "import sys; print(sys.prefix, sys.base_prefix, sep='\\n')"]
    return [
        "/usr",
        "/bin",
        "/lib",
        "/lib64",
        "/etc",
        "/sys",
        *subprocess.check_output(asked, text=True).splitlines(),
    ]


def confined(python, home, *command):
    """Runs a command with no network, and only `home` to write in. Returns how it ended, and its times."""
    words = [
        "bwrap",
        "--unshare-all",
        "--as-pid-1",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
    ]
    words += ["--dev", "/dev", "--proc", "/proc", "--size", str(1 << 28), "--tmpfs", "/tmp"]
    words += [word for path in _readable(python) for word in ("--ro-bind-try", path, path)]
    words += ["--bind", home, _HOME, "--chdir", _HOME, "--remount-ro", "/", "prlimit", "--core=0"]
    words += [f"--cpu={CPU_LIMIT_S}", f"--data={MEMORY_LIMIT_MB << 20}", f"--fsize={1 << 28}", *command]
    environment = TUNING | {"HOME": _HOME, "PATH": os.defpath, "PYTHONHASHSEED": "0"}
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        child = subprocess.Popen(
            words, stdin=subprocess.DEVNULL, stdout=output, stderr=output, env=environment
        )
        (deadline := threading.Timer(_WALL_LIMIT_S, child.kill)).start()
        _, child.returncode, usage = os.wait4(child.pid, 0)
        wall_s = time.perf_counter() - began
        deadline.cancel()
        output.seek(max(output.tell() - 600, 0))
        return {
            "passed": child.returncode == 0,
            "cpu_s": usage.ru_utime + usage.ru_stime,
            "wall_s": wall_s,
            "peak_mb": usage.ru_maxrss >> 10,
            "said": output.read().decode(errors="replace"),
        }


def run_plainly(python, task, warm_home):
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(warm_home, home, dirs_exist_ok=True)
        Path(home, "solution.py").write_text(program_of(task), encoding="utf-8")
        return {"name": name_of(task), **confined(python, home, python, "solution.py")}


def measure_plainly(python, tasks, kept):
    """Returns each task's result, and whether all were measured now."""
    results = {each["name"]: each for each in read_tasks(kept)} if kept and kept.exists() else {}
    left = [task for task in tasks if name_of(task) not in results]
    with folder() as home, ThreadPoolExecutor(SLOTS) as pool, open(kept or os.devnull, "a") as file:
        confined(python, home, python, "-c", "import matplotlib.pyplot")
        empty = confined(python, home, "true")
        for result in pool.map(lambda task: run_plainly(python, task, home), left):
            print(json.dumps(results.setdefault(result["name"], result)), file=file, flush=True)
    for result in results.values():
        result["cpu_s"] -= empty["cpu_s"]
        result["wall_s"] -= empty["wall_s"]
    return results, len(left) == len(tasks)


def evaluate(python, tasks):
    """Returns the results of `emberjudge eval`, and the CPU and wall time that it took from start to exit."""
    with folder() as place:
        given, results = place / "tasks.jsonl", place / "results.jsonl"
        given.write_text("".join(f"{json.dumps(task)}\n" for task in tasks))
        command = [Path(sys.executable).with_name("emberjudge"), "eval", "--references", given, "-o", results]
        began, cpu_s = time.perf_counter(), 0
        process = psutil.Popen(
            [*command, "--python", python, "--slots", str(SLOTS)], stdout=subprocess.DEVNULL
        )
        # The time of a zygote that is killed at the end reaches no parent, so it is read while they live.
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                cpu_s = max(cpu_s, sum(sum(each.cpu_times()[:4]) for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        return read_tasks(results), cpu_s, time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=os.path.abspath)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--sample", type=int, help="take only this many tasks, at random")
    parser.add_argument(
        "--plain", type=Path, help="keep the plain runs' results in this file, and reuse them"
    )
    options = parser.parse_args()
    every = read_tasks(options.tasks)
    tasks = list(filter(is_self_contained, every))
    row("tasks, and those that need no network or process", len(every), len(tasks))
    if options.sample:
        tasks = [tasks[index] for index in sorted(random.Random(0).sample(range(len(tasks)), options.sample))]
    plain, is_fresh = measure_plainly(options.python, tasks, options.plain)
    tasks = [task for task in tasks if plain[name_of(task)]["passed"]]
    results, cpu_s, wall_s = evaluate(options.python, tasks)
    assert len(results) == len(tasks)
    failed = [each for each in results if not each["passed"]]
    plain_cpu_s, plain_wall_s = (
        sum(plain[name_of(task)][key] for task in tasks) for key in ("cpu_s", "wall_s")
    )
    row("", "emberjudge", "plain", "ratio")
    row("passed", len(tasks) - len(failed), len(tasks), f"{1 - len(failed) / len(tasks):.1%}")
    row("CPU time", f"{cpu_s:.0f} s", f"{plain_cpu_s:.0f} s", f"{plain_cpu_s / cpu_s:.1f}×")
    if is_fresh:
        plain_wall_s /= SLOTS
        row("wall time", f"{wall_s:.0f} s", f"{plain_wall_s:.0f} s", f"{plain_wall_s / wall_s:.1f}×")
    for each in failed:
        print(f"  {each['task_id']}: {each['verdict']}, {' '.join(each['detail'].split())[-300:]}")


if __name__ == "__main__":
    main()
