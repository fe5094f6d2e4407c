"""`emberjudge eval` against the harness of the human-eval package, from start to exit."""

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
)
from tests.support.server import run_command

# That harness has no sandbox, so it is given only the package's own solutions.
HARNESS = (
    "import sys; from human_eval.evaluation import evaluate_functional_correctness as evaluate\n"
    f"assert evaluate(sys.argv[1], [1], {SLOTS})['pass@1'] == 1"
)


def run():
    solutions = [
        {"task_id": name, "completion": task["canonical_solution"]} for name, task in read_problems().items()
    ]
    with folder() as place:
        samples, results = place / "samples.jsonl", place / "results.jsonl"

        def ours():
            ran = run_command("eval", samples, HUMAN_EVAL, "-o", results, "--slots", SLOTS, "--json")
            assert json.loads(ran.stdout)["pass@1"] == 1, ran.stderr
            results.unlink()

        def theirs():
            subprocess.run(
                [sys.executable, "-c", HARNESS, samples],
                check=True,
                capture_output=True,
                env=COLD_ENVIRONMENT,
            )

        row("", "emberjudge eval", "human-eval", "ratio")
        for each, rounds in ((1, ROUNDS), (10, 1)):
            write_jsonl(str(samples), solutions * each)
            here, there = alternate(lambda: seconds(ours), lambda: seconds(theirs), rounds=rounds)
            label = f"{len(solutions) * each:,} samples, {SLOTS} workers"
            row(label, ms(median(here)), ms(median(there)), f"{median_ratio(there, here):.1f}×")
