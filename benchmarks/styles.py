"""Right and wrong solutions to the built-in problems, in many styles, against two threads of cold runs."""

import random
import subprocess
from contextlib import ExitStack, suppress
from statistics import median

from benchmarks.common import alternate, cold, cold_threads, median_ratio, row, seconds, server
from tests.problems.packages import PACKAGES, correct_programs, edited_programs, mistaken_programs

_SAMPLED = 12  # programs of each kind, each for another problem


def run():
    row("", "cold, cases/s", "judged, cases/s", "ratio")
    with server() as judge:
        learner = judge.service_account()
        _compare(learner, "right", _sample(correct_programs))
        wrong = _sample(lambda slug: mistaken_programs(slug) + edited_programs(slug, "unknown.yaml"))
        _compare(learner, "wrong, with their hints", wrong)


def _sample(programs_of):
    """Pairs of a problem and a source. Only Python programs that read their input can be run cold."""
    generator, chosen = random.Random(1), []
    for slug in sorted(PACKAGES):
        sources = [each.text for each in programs_of(slug) if each.language == "python"]
        if reading := [source for source in sources if "input(" in source or "stdin" in source]:
            chosen.append((slug, generator.choice(reading)))
    return generator.sample(chosen, _SAMPLED)


def _compare(learner, label, programs):
    def judge():
        body = {"submissions": [{"problem": slug, "source": source} for slug, source in programs]}
        return learner.post("/submissions/batch?wait=60", json=body).raise_for_status().json()["items"]

    # This also starts the zygotes, and has the known mistakes run. A cold run has no time limit to end it.
    timed_out = [any(case["verdict"] == "TLE" for case in item["cases"]) for item in judge()]
    programs = [program for program, is_slow in zip(programs, timed_out, strict=True) if not is_slow]
    with ExitStack() as stack:
        cases = []
        for slug, source in programs:
            run_cold = stack.enter_context(cold(source))
            cases += [(run_cold, path.read_bytes()) for path in PACKAGES[slug].glob("data/**/*.in")]
        assert len(cases) == sum(case["verdict"] != "SK" for item in judge() for case in item["cases"])

        def run_all_cold():
            with cold_threads() as threads:
                list(threads.map(_run_even_if_it_crashes, cases))

        colds, judged = alternate(lambda: seconds(run_all_cold), lambda: seconds(judge), rounds=3)
    rates = (f"{len(cases) / median(times):,.0f}" for times in (colds, judged))
    row(f"{len(programs)} programs, {label}", *rates, f"{median_ratio(colds, judged):.1f}x")


def _run_even_if_it_crashes(case):
    run_cold, stdin = case
    with suppress(subprocess.CalledProcessError):
        run_cold(stdin)
