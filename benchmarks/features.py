"""Everything else that a user waits for. Medians; cold start of `python -I -c pass` is given for scale."""

import random
import subprocess
import sys
import time
import zipfile
from statistics import median

import psutil

from app.core.bundled import built_in_packages
from benchmarks.common import CASES, ROUNDS, batch, folder, median_seconds, ms, row, seconds, server
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, ROOT, Server, run_command, submit, sum_problem

_SLUG = "causal-attention"
_REFERENCE = built_in_packages()[_SLUG] / "submissions/accepted/reference.py"


def run():
    _time("python -I -c pass", lambda: subprocess.run([sys.executable, "-I", "-c", "pass"], check=True))
    _time("emberjudge --help", lambda: run_command("--help").check_returncode())
    with folder() as data:
        _time(
            "emberjudge judge, a built-in problem",
            lambda: run_command("judge", _SLUG, _REFERENCE, data_dir=data).check_returncode(),
        )
    row("first start, until a first verdict", ms(median(_first_start() for _ in range(ROUNDS))))
    with server() as judge:
        _learning(judge)
        _teaching(judge)
        judge.stop()
        row("a later start, until ready", ms(seconds(judge.start)))


def _first_start():
    began = time.perf_counter()
    with folder() as data, Server(data, first_start=True, languages=None) as judge:
        assert submit(judge.admin, _SLUG, _REFERENCE.read_text())["verdict"] == "AC"
        return time.perf_counter() - began


def _time(label, action, rounds=5):
    row(label, ms(median_seconds(action, rounds)))


def _learning(judge):
    learner, reference = judge.register(), _REFERENCE.read_text()

    def post(path, **body):
        return lambda: learner.post(path, json=body or None).raise_for_status()

    _time("/runs", post("/runs", source=A_PLUS_B, stdin="1 2"), 21)
    _time("/runs, 10 MB of input", post("/runs", source="print(len(input()))", stdin="x" * 10**7))
    _time(
        "/runs, with validator and reference",
        post("/runs", source=reference, stdin="1 1\n1\n2\n3\n", problem=_SLUG),
        21,
    )
    unmasked = reference.replace("range(i + 1)", "range(n)")
    row(
        "wrong answer with a named mistake, first time", ms(seconds(lambda: submit(learner, _SLUG, unmasked)))
    )
    _time("wrong answer with a named mistake, again", lambda: submit(learner, _SLUG, unmasked))
    for solution in sorted(ROOT.glob("problems/*/submissions/accepted/with_numpy.py"))[:3]:
        slug = solution.parents[2].name
        right = submit(learner, slug, solution.read_text())
        _time(f"counterexample, whole pool: {slug}", post(f"/submissions/{right['id']}/counterexample"))
    wrong = submit(learner, _SLUG, unmasked)
    _time("counterexample, found", post(f"/submissions/{wrong['id']}/counterexample"))
    _time(
        "emberjudge submit",
        lambda: run_command("submit", _SLUG, _REFERENCE, url=judge.url, token=ADMIN_TOKEN).check_returncode(),
    )
    for path in (
        "/api/v1/problems",
        f"/api/v1/problems/{_SLUG}",
        "/",
        f"/problems/{_SLUG}",
        f"/submissions/{wrong['id']}",
    ):
        _time(f"GET {path}", lambda path=path: learner.get(judge.url + path).raise_for_status(), 21)


def _teaching(judge):
    slug = judge.add_problem(sum_problem(CASES))
    last = batch(judge.admin, slug, A_PLUS_B, 200, wait=60)[-1]["id"]

    def rejudge():
        judge.admin.post(f"/admin/problems/{slug}/rejudge").raise_for_status()
        assert judge.admin.get(f"/submissions/{last}?wait=60").json()["verdict"] == "AC"

    _time("rejudge of 200 submissions of 20 cases", rejudge, 1)
    _time("import of a small JSON problem", lambda: judge.add_problem(sum_problem(CASES, reference=A_PLUS_B)))
    _time(
        "export of a built-in problem",
        lambda: judge.admin.get(f"/admin/problems/{_SLUG}/package").raise_for_status(),
    )

    with folder() as work:
        _write_large_package(work / "large.zip")
        memory = psutil.Process(judge.process.pid).memory_info().rss
        with (work / "large.zip").open("rb") as file:
            _time(
                "import of 100 MB in 300 cases",
                lambda: judge.admin.put("/admin/problems/large/package", content=file).raise_for_status(),
                1,
            )
    with open(f"/proc/{judge.process.pid}/status") as status:
        peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024
    row("  the server's peak memory, above before", f"{(peak - memory) / 1e6:.0f} MB")
    _time(
        "export of the same", lambda: judge.admin.get("/admin/problems/large/package").raise_for_status(), 1
    )


def _write_large_package(path):
    generator = random.Random(1)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number in range(300):
            archive.writestr(f"{number}.in", generator.randbytes(111_000).hex(" ") + "\n")
            archive.writestr(f"{number}.out", f"{number}\n")
