"""HumanEval's solutions, against the harness of the human-eval package with as many workers."""

import itertools
import json
import subprocess
import sys
from statistics import median

from human_eval.data import HUMAN_EVAL, read_problems, write_jsonl

from benchmarks.common import (
    COLD_ENVIRONMENT,
    ROUNDS,
    SLOTS,
    alternate,
    folder,
    median_ratio,
    ms,
    row,
    seconds,
    server,
)
from tests.support.server import run_command

# That harness has no sandbox, so it is given only the package's own solutions.
HARNESS = f"""
import sys, time
from human_eval.evaluation import evaluate_functional_correctness as evaluate
began = time.perf_counter()
assert evaluate(sys.argv[1], [1], {SLOTS})["pass@1"] == 1
print(time.perf_counter() - began)
"""
_numbers = itertools.count()


def run():
    tasks = list(read_problems().values())
    solutions = [{"task_id": task["task_id"], "completion": task["canonical_solution"]} for task in tasks]
    row("", "emberjudge", "human-eval", "ratio")
    with folder() as place:
        samples = place / "samples.jsonl"
        write_jsonl(str(samples), solutions)
        with server() as judge:
            service = judge.service_account()
            _post(service, tasks)
            _compare(
                f"/executions, {len(tasks)} samples, both started",
                lambda: seconds(lambda: _post(service, tasks)),
                lambda: _harness(samples),
            )
        for each, rounds in ((1, ROUNDS), (10, 1)):
            write_jsonl(str(samples), solutions * each)
            _compare(
                f"eval, {len(tasks) * each:,} samples, from start to exit",
                lambda: seconds(lambda: _command(samples)),
                lambda: seconds(lambda: _harness(samples)),
                rounds,
            )


def _compare(label, ours, theirs, rounds=ROUNDS):
    here, there = alternate(ours, theirs, rounds=rounds)
    row(label, ms(median(here)), ms(median(there)), f"{median_ratio(there, here):.1f}×")


def _post(client, tasks):
    items = [
        {
            "prompt": task["prompt"],
            "source": task["canonical_solution"],
            # The comment keeps the judge from knowing these tests from an earlier round.
            "tests": f"{task['test']}\ncheck({task['entry_point']})  # {next(_numbers)}\n",
        }
        for task in tasks
    ]
    results = client.post("/executions", json={"items": items}).raise_for_status().json()["items"]
    assert [(result["verdict"], result["sealed"]) for result in results] == [("AC", True)] * len(tasks)


def _command(samples):
    results = samples.with_name("results.jsonl")
    ran = run_command("eval", samples, HUMAN_EVAL, "-o", results, "--slots", SLOTS, "--json")
    assert json.loads(ran.stdout)["pass@1"] == 1, ran.stderr
    results.unlink()


def _harness(samples):
    """Runs it, and returns the seconds that it took once its interpreter had started and imported it."""
    command = [sys.executable, "-c", HARNESS, samples]
    ran = subprocess.run(command, check=True, capture_output=True, env=COLD_ENVIRONMENT)
    return float(ran.stdout.split()[-1])
