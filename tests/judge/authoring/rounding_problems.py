"""Four problems with naive random data, each with right programs in several styles and some wrong ones."""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from app.core.bundled import built_in_packages
from judge.checking.programs import compiled
from judge.grading import Grader
from judge.model.results import Verdict
from judge.packages import ProblemJson, read_json, read_package
from judge.rounding.subjects import stored_subjects
from judge.rounding.survey import Survey
from judge.scheduling.scheduler import on_slots
from judge.tasks.case_runner import CaseRunner
from tests.judge.packages.building import MemoryStore
from tests.support.server import ROOT


class Study(NamedTuple):
    draw: Callable[[random.Random], str]
    reference: str
    right: list[str]
    wrong: list[str]


def matrix(rng, rows, columns, decimals, bound):
    scale = 10**decimals
    numbers = [
        [rng.randint(-bound * scale, bound * scale) / scale for _ in range(columns)] for _ in range(rows)
    ]
    return "".join(" ".join(f"{x:.{decimals}f}" for x in row) + "\n" for row in numbers)


def draw_attention(rng):
    n, d = rng.randint(2, 8), rng.randint(1, 6)
    scores = matrix(rng, 2 * n, d, rng.choice([0, 1, 4]), rng.choice([1, 1, 20]))
    return f"{n} {d}\n{scores}{matrix(rng, n, d, 4, rng.choice([1, 100]))}"


def draw_int8(rng):
    m, k, n, decimals = rng.randint(1, 4), rng.randint(2, 5), rng.randint(1, 4), rng.choice([0, 1, 1, 4])
    bound = rng.choice([1, 1, 1000])
    return f"{m} {k}\n{matrix(rng, m, k, decimals, bound)}{k} {n}\n{matrix(rng, k, n, decimals, bound)}"


def draw_layer_norm(rng):
    n, d = rng.randint(10, 30), rng.randint(2, 5)
    rows = matrix(rng, n, d, 1, rng.choice([1, 1, 50]))
    gain, bias = matrix(rng, 1, d, 2, rng.choice([2, 500])), matrix(rng, 1, d, rng.choice([0, 0, 5]), 1)
    return f"{n} {d}\n{rows}{gain}{bias}"


def draw_k_means(rng):
    n = rng.randint(6, 24)
    return (
        f"{n} {rng.randint(2, 4)}\n{matrix(rng, n, 2, rng.choice([0, 1, 1, 2]), rng.choice([1, 3, 50_000]))}"
    )


LAYER_NORM = """
import math
n, d = map(int, input().split())
*rows, gain, bias = [list(map(float, input().split())) for _ in range(n + 2)]
for row in rows:
    mean = sum(row) / d
    variance = sum((x - mean) ** 2 for x in row) / d
    out = [(x - mean) / math.sqrt(variance + 1e-5) * g + b for x, g, b in zip(row, gain, bias)]
    print(*(f"{y:.4f}" for y in out))
"""
LAYER_NORM_NUMPY = """
import numpy as np
n, d = map(int, input().split())
data = np.array([input().split() for _ in range(n + 2)], dtype=np.float64)
x = data[:n]
x -= x.mean(axis=1, keepdims=True)
for row in (x * (data[n] / np.sqrt(x.var(axis=1, keepdims=True) + 1e-5)) + data[n + 1]).tolist():
    print(*("%.4f" % y for y in row))
"""
K_MEANS = """
n, k = map(int, input().split())
points = [tuple(map(float, input().split())) for _ in range(n)]
centres = points[:k]
def distance(p, c):
    return (p[0] - c[0]) ** 2 + (p[1] - c[1]) ** 2
def mean(values):
    return sum(values) / len(values)
for _ in range(3):
    labels = [min(range(k), key=lambda j: distance(p, centres[j])) for p in points]
    for j in range(k):
        if members := [p for p, label in zip(points, labels) if label == j]:
            centres[j] = tuple(mean(axis) for axis in zip(*members))
print(*labels)
for x, y in centres:
    print(f"{float(x):.2f} {float(y):.2f}")
"""
K_MEANS_NUMPY = """
import numpy as np
n, k = map(int, input().split())
points = np.array([input().split() for _ in range(n)], dtype=np.float64)
centres = points[:k].copy()
for _ in range(3):
    labels = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    for j in set(labels):
        centres[j] = points[labels == j].mean(axis=0)
print(*labels)
for x, y in centres.tolist():
    print(f"{x:.2f} {y:.2f}")
"""


def edited(source, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return source


def layer_norm():
    one_pass = "max(sum(x * x for x in row) / d - mean * mean, 0)"
    right = [
        LAYER_NORM_NUMPY,
        edited(LAYER_NORM, "sum(", "math.fsum("),
        edited(LAYER_NORM, "sum(row) / d", "sum(x / d for x in reversed(row))"),
        edited(LAYER_NORM, "sum((x - mean) ** 2 for x in row) / d", one_pass),
        edited(LAYER_NORM, "{y:.4f}", "{round(y, 4) + 0.0:.4f}"),
        edited(LAYER_NORM, "import math", "from decimal import Decimal", "float", "Decimal").replace(
            "math.sqrt(variance + 1e-5)", "(variance + Decimal('1e-5')).sqrt()"
        ),
    ]
    wrong = [
        edited(LAYER_NORM_NUMPY, "float64", "float32"),
        edited(LAYER_NORM, "math.sqrt(variance + 1e-5)", "(math.sqrt(variance) + 1e-5)"),
        edited(LAYER_NORM, "for x in row) / d", "for x in row) / max(d - 1, 1)"),
    ]
    return Study(draw_layer_norm, LAYER_NORM, right, wrong)


def k_means():
    squares = "(p[0] - c[0]) ** 2 + (p[1] - c[1]) ** 2"
    right = [
        K_MEANS_NUMPY,
        "import math" + edited(K_MEANS, squares, "math.dist(p, c)", "sum(", "math.fsum("),
        edited(K_MEANS, squares, "c[0] * c[0] + c[1] * c[1] - 2 * (p[0] * c[0] + p[1] * c[1])"),
        edited(K_MEANS, "sum(values)", "sum(sorted(values))"),
        "from fractions import Fraction" + edited(K_MEANS, "map(float", "map(Fraction"),
    ]
    wrong = [
        edited(K_MEANS_NUMPY, "float64", "float32"),
        edited(K_MEANS, squares, "abs(p[0] - c[0]) + abs(p[1] - c[1])"),
        edited(K_MEANS, "range(3)", "range(1)"),
    ]
    return Study(draw_k_means, K_MEANS, right, wrong)


def built_in(slug, draw):
    problem = read_package(built_in_packages()[slug], MemoryStore()).problem
    right = [
        path.read_text() for path in sorted((ROOT / "tests/problems/solutions" / slug).glob("correct/*.py"))
    ]
    wrong = [mistake.sources[0].text for mistake in problem.mistakes if mistake.name in CAUGHT_BY_NAIVE_DATA]
    return Study(draw, problem.reference.source.text, right, wrong)


CAUGHT_BY_NAIVE_DATA = {"float32", "truncation", "per_tensor_x", "divide_by_128", "no_mask", "no_sqrt_d"}
STUDIES = {
    "attention": lambda: built_in("causal-attention", draw_attention),
    "int8": lambda: built_in("int8-matmul", draw_int8),
    "layer norm": layer_norm,
    "k-means": k_means,
}


async def tally(study, count, seed=0):
    """Counts what the check says of random cases, and how the study's programs do on those that it keeps."""
    rng, store, counts = random.Random(seed), MemoryStore(), Counter()
    spec = ProblemJson(
        title="x", cases=[{"input": study.draw(rng)} for _ in range(count)], reference=study.reference
    )
    problem = read_json(spec, store).problem
    runner = CaseRunner(problem, store)

    def answered(slot, case):
        run = slot.run(compiled(slot, problem.reference.source), store.read(case.input), runner.limits)
        return case.model_copy(update={"answer": store.put([run.stdout])})

    async def failures(source, cases):
        result = await Grader(problem.model_copy(update={"cases": cases}), store).grade(source, "python")
        return {case.name for case in result.cases if case.verdict is not Verdict.AC}

    cases = tuple(await on_slots(answered, problem.cases))
    survey = Survey(runner, problem.reference.source, budget_ms=count * 2000)
    findings = await survey.examine(stored_subjects(runner, cases), lambda runs: lambda: None)
    kept = tuple(
        case.model_copy(update={"leeway": finding.leeway})
        for case, finding in zip(cases, findings, strict=True)
        if not finding.tie
    )
    counts["refused"], counts["with leeway"] = count - len(kept), sum(bool(case.leeway) for case in kept)
    counts["unchecked"] = sum(bool(finding.unchecked) for finding in findings)
    disputed = set().union(*[await failures(source, cases) for source in study.right])
    counts["failed a right program before"] = len(disputed)
    suspects = tuple(case for case in kept if case.name in disputed)
    unfair = set().union(*[await failures(source, suspects) for source in study.right if suspects])
    counts["wrong programs that pass"] = sum([not await failures(source, kept) for source in study.wrong])
    return counts, [store.read(case.input).decode() for case in kept if case.name in unfair]
