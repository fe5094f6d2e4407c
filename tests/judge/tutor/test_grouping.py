"""Telling apart programs that are wrong in nearly the same way, through real runs."""

import pytest

from judge.grading import Grader
from judge.model.blobs import MemoryStore
from judge.packages import ProblemJson, read_json
from judge.tutor.grouping import Attempt, Sorter

CASES = [{"input": f"{n}\n", "answer": f"{n} " * 10, "sample": n == 1} for n in range(1, 5)]


def wrong(last):
    return f"n = int(input())\nprint(*[-n] * 9, {last})\n"


def grader_with(**mistakes):
    listed = [{"name": name, "hint": name, "source": source} for name, source in mistakes.items()]
    given = ProblemJson(title="Ten times", cases=CASES, time_limit_ms=500, mistakes=listed)
    return Grader(read_json(given, store := MemoryStore()).problem, store)


@pytest.mark.parametrize(("last", "named"), [("n - n", "zero"), ("100", "hundred"), ("50", None)])
def test_identical_output_decides_between_near_mistakes(scheduler, last, named):
    hint = scheduler.run(grader_with(zero=wrong(0), hundred=wrong(100)).grade(wrong(last), "python")).hint
    assert (hint and hint.mistake) == named


def test_programs_are_sorted_by_how_they_fail_while_time_lasts(scheduler):
    grader = grader_with(known="print(0)")
    sources = [wrong(0), "1 / 0", wrong(7), "[][0]", "n = 0\n2 / n", "print(1 - 1)", "exit(1)", wrong(0)]
    ample, short = Sorter(grader.runner), Sorter(grader.runner, budget_s=1e-9)
    for id, source in enumerate(sources):
        attempt = Attempt(id, source, "python", scheduler.run(grader.grade(source, "python")).cases)
        for sorter in (ample, short):
            scheduler.run(sorter.add(attempt))
    assert (ample.groups, list(ample.named), ample.ungrouped) == ([[0, 2, 7], [1, 4], [3]], [5], [6])
    assert short.is_out_of_time and short.groups == []
