import gzip
import json
import subprocess
from itertools import combinations
from statistics import fmean

import pytest
from human_eval.data import HUMAN_EVAL, read_problems

from app.cli.evaluation.scores import pass_at
from judge.languages import LANGUAGES
from tests.conftest import require
from tests.support.server import A_PLUS_B, ADMIN_TOKEN, COMMAND, environment, wait_until

TASKS = [
    {"task_id": 1, "cases": [{"input": "1 2", "answer": "3"}, {"input": "2 2", "answer": "4"}]},
    {"task_id": "double", "prompt": "def f(x):\n", "tests": "assert f(2) == 4", "time_limit_ms": 300},
    {
        "task_id": "negate",
        "function": {"name": "f", "parameters": {"x": "json"}},
        "cases": [{"input": "[1]", "answer": "-1"}],
    },
]
SAMPLES = [
    ({"task_id": 1, "source": A_PLUS_B}, "AC"),
    ({"task_id": "1", "completion": "print(3)"}, "WA"),
    ({"task_id": "double", "completion": "    return 2 * x  # 加倍"}, "AC"),
    ({"task_id": "double", "completion": "    while True: pass"}, "TLE"),
    ({"task_id": "double", "completion": "#" * 300_000}, "CE"),
    ({"task_id": "double", "completion": "    return '\ud800'"}, "CE"),
    ({"task_id": "negate", "solution": "def f(x): return -x"}, "AC"),
    ({"task_id": "negate", "source": "def f(x): return -x"}, "AC"),
]


def write(path, objects):
    path.write_text("".join(json.dumps(each) + "\n" for each in objects))


def read(path):
    return list(map(json.loads, path.read_text().splitlines()))


def scores(ran):
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def test_the_estimate_is_the_share_of_draws_that_hold_a_pass():
    for samples in range(1, 8):
        for passed in range(samples + 1):
            for k in range(1, samples + 1):
                draws = combinations([n < passed for n in range(samples)], k)
                assert pass_at(k, samples, passed) == pytest.approx(fmean(map(any, draws)))


def test_humaneval_solutions_pass_and_early_exits_do_not(emberjudge, tmp_path):
    samples = [
        {"task_id": name, "completion": completion}
        for name, task in read_problems().items()
        for completion in (task["canonical_solution"], "    import sys; sys.exit(0)\n")
    ]
    write(tmp_path / "plain", samples)
    (tmp_path / "samples.jsonl.gz").write_bytes(gzip.compress((tmp_path / "plain").read_bytes()))
    ran = emberjudge("eval", "samples.jsonl.gz", HUMAN_EVAL, "-k", "1,2,3")
    assert ran.stdout.splitlines()[1:] == ["pass@1: 0.5000", "pass@2: 1.0000"]
    assert "pass@3 needs" in ran.stderr
    assert [each["passed"] for each in read(tmp_path / "samples.results.jsonl")] == [True, False] * 164


def test_our_layout_gives_the_same_results_here_and_on_a_server(emberjudge, embedded, tmp_path):
    write(tmp_path / "tasks", TASKS)
    write(tmp_path / "samples", [sample for sample, _ in SAMPLES])
    here = scores(emberjudge("eval", "samples", "tasks", "-o", "here", "--json", "-k", "1,2"))
    assert (here["pass@1"], here["pass@2"]) == pytest.approx((1.75 / 3, 2.5 / 3))
    assert [each["verdict"] for each in read(tmp_path / "here")] == [verdict for _, verdict in SAMPLES]
    server = embedded.serve(submission_rate="4/second")  # fewer than one batch
    learner = server.register().headers["Authorization"].split()[1]
    for name, token in (("admin", ADMIN_TOKEN), ("learner", learner)):
        scores(
            emberjudge(
                "eval", "samples", "tasks", "-o", name, "--json", "--server", url=server.url, token=token
            )
        )
        assert read(tmp_path / name) == read(tmp_path / "here")


def test_a_sample_gets_the_python_that_has_its_imports(emberjudge, tmp_path):
    require(LANGUAGES["python-science"].is_installed(), "python-science")
    write(tmp_path / "tasks", TASKS)
    sample = {"task_id": 1, "source": f"import sortedcontainers\n{A_PLUS_B}"}
    write(tmp_path / "samples", [sample, sample | {"language": "python-plain"}])
    assert scores(emberjudge("eval", "samples", "tasks", "--json"))["passed"] == 1


def test_a_killed_run_resumes_and_other_results_are_left_alone(emberjudge, tmp_path):
    write(tmp_path / "tasks", TASKS[:1])
    sources = [A_PLUS_B] * 32 + [f"import time; time.sleep(0.3)\n{A_PLUS_B}"] * 4
    write(tmp_path / "samples", [{"task_id": 1, "source": source} for source in sources])
    results = tmp_path / "samples.results.jsonl"
    with subprocess.Popen([COMMAND, "eval", "samples", "tasks"], cwd=tmp_path, env=environment()) as first:
        wait_until(lambda: results.exists() and results.stat().st_size)
        first.kill()
    # A line that is changed and stays so shows that its sample was not run again.
    kept = results.read_text().replace('"passed": true', '"passed": false', 1)
    results.write_text(kept[:-20])
    assert scores(emberjudge("eval", "samples", "tasks", "--json"))["passed"] == 35
    assert [each["line"] for each in read(results)] == list(range(1, 37))

    before = results.read_bytes()
    assert "no result of these" in emberjudge("eval", "samples", "tasks", "--time-limit-ms", 9).stderr
    assert "cannot hold" in emberjudge("eval", "samples", "tasks", "-o", "tasks").stderr
    assert results.read_bytes() == before


def test_faulty_files_are_refused_with_the_line_and_the_cause(emberjudge, tmp_path):
    good = {"task_id": 1, "source": A_PLUS_B}
    for tasks, samples, cause in (
        (TASKS, [good, {"task_id": 2, "source": ""}], "samples, line 2: The tasks have no '2'"),
        (TASKS, [{"task_id": 1}], "samples, line 1: completion: is required"),
        ([TASKS[0] | {"time_limit": 1}], [good], "tasks, line 1: time_limit: is unknown"),
        ([{"task_id": 1, "tests": "assert ("}], [good], "The tests do not compile"),
    ):
        write(tmp_path / "tasks", tasks)
        write(tmp_path / "samples", samples)
        ran = emberjudge("eval", "samples", "tasks")
        assert (ran.returncode, ran.stdout) == (2, "")
        assert cause in ran.stderr


def test_limits_follow_from_the_reference_and_are_kept_for_resuming(emberjudge, tmp_path):
    hungry = f"room = b'a' * (100 << 20)\n{A_PLUS_B}"
    write(tmp_path / "tasks", [TASKS[0] | {"reference": hungry}])
    samples = [{"task_id": 1, "source": hungry.replace("100", size)} for size in ("300", "600")]
    write(tmp_path / "samples", samples)
    assert scores(emberjudge("eval", "samples", "tasks", "--json"))["passed"] == 1
    results = read(path := tmp_path / "samples.results.jsonl")
    assert 400 < results[0]["memory_limit_mb"] < 600 and results[0]["time_limit_ms"] >= 3000
    write(path, [results[0] | {"memory_limit_mb": 700}])
    assert scores(emberjudge("eval", "samples", "tasks", "--json"))["passed"] == 2
    given = emberjudge("eval", "samples", "tasks", "--json", "--memory-limit-mb", 50, "-o", "given")
    assert scores(given)["passed"] == 0 and "1: its own solution exceeds" in given.stderr


def test_a_task_that_fails_its_own_solution_is_never_the_models_failure(emberjudge, tmp_path):
    sound = TASKS[0] | {"reference": A_PLUS_B}
    write(tmp_path / "tasks", [sound | {"task_id": "odd", "reference": "import absent"}, sound])
    write(tmp_path / "samples", [{"task_id": name, "source": A_PLUS_B} for name in ("odd", 1)])

    def counts(*args):
        scored = scores(emberjudge("eval", *args, "tasks", "--json"))
        return [scored.get(name) for name in ("tasks", "samples", "passed", "left_out")]

    stopped = emberjudge("eval", "samples", "tasks")
    assert (stopped.returncode, stopped.stdout) == (2, "")
    assert all(words in stopped.stderr for words in ("odd: ", "'absent'", "--skip-broken"))
    assert counts("--references") == [2, 2, 1, None]
    assert counts("--references", "--skip-broken") == [1, 1, 1, 1]
    assert counts("samples", "--skip-broken") == [1, 1, 1, 1]
    write(tmp_path / "tasks", [sound | {"task_id": "odd"}, sound])
    assert counts("samples") == [2, 2, 2, None]
    assert [each["line"] for each in read(tmp_path / "samples.results.jsonl")] == [2, 1]
