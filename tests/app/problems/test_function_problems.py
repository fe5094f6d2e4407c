"""Function problems, from publishing to a learner's results."""

import pytest

from tests.support.functions import CHATTY_WRONG_AXIS, SOFTMAX, softmax_problem
from tests.support.installation import get, refusal
from tests.support.server import ADMIN_TOKEN, run_command, submit


@pytest.fixture(scope="module")
def slug(server):
    return server.add_problem(softmax_problem())


def test_problem_describes_its_function(server, slug):
    shown = get(server.admin, f"/problems/{slug}")
    assert list(shown["function"]["parameters"].items()) == [("x", "array"), ("axis", "json")]
    assert shown["starter"].startswith("def softmax(x, axis):")
    assert shown["comparison"]["absolute_tolerance"] == 1e-6
    assert "python" in shown["languages"]
    assert not {"c", "cpp", "java"} & set(shown["languages"])
    assert get(server.admin, f"/problems/{server.add_problem()}")["function"] is None


def test_wrong_value_gets_a_path_a_named_mistake_and_a_counterexample(server, slug):
    user = server.register()
    assert submit(user, slug, SOFTMAX)["verdict"] == "AC"
    assert "returned None" in submit(user, slug, SOFTMAX.replace("return ", ""))["hint"]["text"]
    wrong = submit(user, slug, CHATTY_WRONG_AXIS)
    assert (wrong["verdict"], wrong["mistake"]) == ("WA", "wrong-axis")
    sample = wrong["cases"][0]
    assert (sample["stdout"], sample["returned"][:7]) == ("shape (2, 2)\n", "[[0.119")
    assert sample["difference"]["message"].startswith("result[0][0] is 0.119")
    assert not {"returned", "difference"} & set(wrong["cases"][2])

    chinese = {"Accept-Language": "zh"}
    again = user.get(f"/submissions/{wrong['id']}", headers=chinese).json()
    found = user.post(f"/submissions/{wrong['id']}/counterexample", headers=chinese).json()
    assert "应为 0.268" in again["cases"][0]["difference"]["message"]
    assert found["difference"] == again["cases"][0]["difference"]


def test_own_input(server, slug):
    def run(stdin, source=SOFTMAX):
        return server.admin.post("/runs", json={"problem": slug, "source": source, "stdin": stdin}).json()

    right = run("[[0, 0], 0]")
    assert (right["verdict"], right["returned"], right["expected"]) == ("AC", "[0.5, 0.5]", "[0.5, 0.5]\n")
    flat = run("[[[0, 0], [0, 0]], 0]", SOFTMAX.replace("return e /", "return e.ravel() #"))
    assert flat["difference"]["message"] == "result has shape (4,), expected (2, 2)"
    assert run("[[0], 7]")["input_error"]
    unusable = run("[[0, 0]]")
    assert unusable["verdict"] == "SK"
    assert "[x, axis]" in unusable["input_error"]


def test_export_reads_back_and_is_judged_in_the_terminal(server, slug, tmp_path):
    package = server.admin.get(f"/admin/problems/{slug}/package").content
    assert server.admin.put(f"/admin/problems/{slug}/package", content=package).json()["changed"] is False
    (tmp_path / "p.zip").write_bytes(package)
    (tmp_path / "a.py").write_text(CHATTY_WRONG_AXIS)
    local = run_command("judge", tmp_path / "p.zip", tmp_path / "a.py", data_dir=tmp_path / "data")
    remote = run_command("submit", slug, tmp_path / "a.py", url=server.url, token=ADMIN_TOKEN)
    for done in (local, remote):
        assert "result[0][0] is 0.119" in done.stdout
        assert "returned:" in done.stdout


def test_order_of_parameters_is_part_of_the_problem(server):
    def publish(*names):
        function = {"name": "f", "parameters": dict.fromkeys(names, "json")}
        body = {"title": "F", "function": function, "cases": [{"input": "[1, 2]", "answer": "3"}]}
        return server.admin.put("/admin/problems/ordered", json=body).json()["changed"]

    assert [publish("a", "b"), publish("a", "b"), publish("b", "a")] == [True, False, True]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"function": {"name": "soft max", "parameters": {}}}, "must be a Python name"),
        ({"cases": [{"input": "[[1]]"}]}, "secret/1: the input is invalid"),
        ({"cases": [{"input": "[[1], 0]", "answer": "[nan]"}]}, "secret/1: the answer is invalid"),
        ({"cases": [{"input": "[[1], 0]", "answer": "[2]"}]}, "result[0] is 1.0, expected 2"),
        ({"reference": SOFTMAX.replace("return ", "")}, "Every answer is null"),
        ({"reference": "def other(): pass"}, "Define softmax(x, axis)"),
    ],
)
def test_faulty_problem_is_refused(server, change, words):
    assert words in refusal(server.admin.put("/admin/problems/faulty", json=softmax_problem() | change), 422)


def test_checker_gets_the_value_and_never_a_forged_text(server):
    checker = "import json, sys\nsys.exit(42 if sorted(json.load(sys.stdin)) == [1, 2] else 43)"
    cases = [{"input": "[]", "answer": "[1, 2]"}]
    function = {"name": "f", "parameters": {}}
    slug = server.add_problem({"title": "F", "function": function, "cases": cases, "checker": checker})
    forged = "import os\nos.write(1, b'\\0emberjudge\\0[[')\nos._exit(0)"
    sources = "def f(): print(3); return 2, 1", "def f(): return [3]", forged
    assert [submit(server.admin, slug, each)["verdict"] for each in sources] == ["AC", "WA", "WA"]


def test_case_that_rounding_decides_is_refused(server):
    body = {
        "title": "F",
        "function": {"name": "f", "parameters": {"x": "array"}},
        "cases": [{"input": "[[0.1, 0.2, 0.3]]"}],
        "reference": "def f(x):\n    return x[0] + x[1] > x[2]",
    }
    assert "rounding decides" in refusal(server.admin.put("/admin/problems/tied", json=body), 422)
