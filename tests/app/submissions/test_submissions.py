import json

import pytest

from tests.support.installation import (
    ENDLESS,
    WRONG,
    current,
    events,
    finished,
    get,
    refusal,
    sleepy,
    submit_batch,
)
from tests.support.server import A_PLUS_B, ROOT, submit, sum_problem

JSON = {"Content-Type": "application/json"}
OF_ANY_CASE = {"name", "group", "sample", "verdict", "time_ms", "memory_kb", "error"}


def test_accepted_submission_has_every_case_in_order(user, slug):
    result = submit(user, slug, A_PLUS_B)
    expected = {"problem": slug, "problem_version": 1, "language": "python", "source": A_PLUS_B}
    expected |= {"status": "done", "verdict": "AC", "score": 100, "message": None, "hint": None}
    assert result.items() >= expected.items()
    assert [case["name"] for case in result["cases"]] == ["sample/1", "secret/1", "secret/2"]
    assert result["memory_kb"] >= result["cases"][0]["memory_kb"] > 0
    assert current(user, result) == result


def test_batch_answers_in_order_with_each_verdict(server, user):
    slug = server.add_problem(sum_problem(cases=1, time_limit_ms=300, memory_limit_mb=64))
    sources = {
        "TLE": ENDLESS,
        "AC": A_PLUS_B,
        "WA": WRONG,
        "MLE": "hog = b'x' * (128 << 20)",
        "OLE": "for _ in range(20): print('x' * (1 << 20))",
        "RE": "1 / 0",
        "CE": "def (",
    }
    results = submit_batch(user, slug, sources.values(), wait=60)
    assert {result["verdict"]: result["source"] for result in results} == sources
    assert [result["verdict"] for result in results] == list(sources)
    assert results[-2]["cases"][0]["error"] == {"type": "ZeroDivisionError", "line": 1}
    assert "SyntaxError" in results[-1]["message"]


def test_verdict_is_the_first_failure_and_score_the_share_passed(server, user):
    slug = server.add_problem(sum_problem(cases=5))
    result = submit(user, slug, "a, b = map(int, input().split())\nassert a != 3\nprint(a + b + (a == 4))")
    assert [case["verdict"] for case in result["cases"]] == ["AC", "AC", "RE", "WA", "AC"]
    assert (result["verdict"], result["score"]) == ("RE", 50)


def test_sample_shows_its_data_and_the_first_difference(user, slug):
    sample = submit(user, slug, "import sys; print(4); print('why', file=sys.stderr)")["cases"][0]
    assert [sample[key] for key in ("input", "expected", "stdout", "stderr")] == [
        "1 2\n",
        "3\n",
        "4\n",
        "why\n",
    ]
    assert sample["difference"] == {"line": 1, "token": 1, "expected": "3", "got": "4"}


@pytest.mark.parametrize(
    ("source", "verdict", "stdout"),
    [
        ("print(1)\0", "CE", None),
        (r"import sys; print('a\0b'); sys.exit('\0')", "RE", "a\0b\n"),
        (r"import os; os.write(1, b'\0\xff\xed\xa0\x80')", "WA", "\0" + "\ufffd" * 4),
        (r"raise ValueError('\ud800')", "RE", ""),
        ("\ufeff# 注释 😀\r\nprint('x' * 9000)\r\n", "WA", "x" * 8192 + "…"),
    ],
    ids=["NUL in source", "NUL in output", "not UTF-8", "surrogate in stderr", "BOM and long output"],
)
def test_odd_bytes_are_stored_and_come_back(user, slug, source, verdict, stdout):
    result = submit(user, slug, source)
    assert (result["source"], result["verdict"]) == (source, verdict)
    assert next((case["stdout"] for case in result["cases"]), None) == stdout
    run = user.post("/runs", json={"source": source, "stdin": "1 2", "problem": slug}).json()
    assert run["verdict"] == verdict


def test_bad_input_names_its_cause_and_stores_nothing(user, slug):
    good = {"problem": slug, "source": A_PLUS_B}
    bodies = [
        (good | {"problem": "nope"}, 404, "no problem 'nope'"),
        (good | {"problem": "a\0b"}, 404, "no problem"),
        (good | {"language": "cobol"}, 422, "Unknown language 'cobol'"),
        (good | {"source": " \n"}, 422, "source: is empty"),
        (good | {"source": "#" * (256 * 1024 + 1)}, 422, "256 KiB"),
        (good | {"source": "print('\ud800')"}, 422, "lone surrogate"),
        (good | {"source": 7}, 422, "source: "),
        ({"source": A_PLUS_B}, 422, "problem: is required"),
    ]
    for body, status, cause in bodies:
        for path, sent in (("/submissions", body), ("/submissions/batch", {"submissions": [good, body]})):
            assert cause in refusal(user.post(path, content=json.dumps(sent), headers=JSON), status)
    for content, status in ((b'{"problem": ', 422), (b'{"a": "\xff"}', 400), (b"[" * 100_000, 400)):
        assert "not valid JSON" in refusal(user.post("/submissions", content=content, headers=JSON), status)
    assert "Content-Type" in refusal(user.post("/submissions", data=good), 422)
    for wait in ("61", "-1", "nan", "soon"):
        assert "wait: " in refusal(user.post("/submissions", params={"wait": wait}, json=good), 422)
    for size in (0, 1001):
        response = user.post("/submissions/batch", json={"submissions": [good] * size})
        assert "submissions: " in refusal(response, 422)
    assert get(user, "/submissions") == {"items": [], "next": None}


def test_largest_source_is_accepted_however_it_is_escaped(user, slug):
    source = (A_PLUS_B + "#").ljust(256 * 1024, "\1")
    assert submit(user, slug, source)["verdict"] == "AC"


def test_no_route_shows_a_hidden_case(server, user):
    secret = "987654321"
    cases = [{"input": "1 2\n", "sample": True}, {"input": f"{secret} 0\n"}]
    slug = server.add_problem(sum_problem() | {"cases": cases, "reference": A_PLUS_B, "reveal": "always"})
    leaks = [
        "line = input(); print(3 if line == '1 2' else line)",
        "import sys; sys.exit(input())",
        "raise type('E' + input().split()[0], (Exception,), {})(0)",
        "exec('\\n' * 5 + 'raise ValueError(%r)' % input())",
    ]
    seen = [user.get(path).text for path in ("/problems", f"/problems/{slug}")]
    for result in submit_batch(user, slug, leaks, wait=60):
        assert result["cases"][1].keys() == OF_ANY_CASE
        path = f"/submissions/{result['id']}"
        seen += [json.dumps(result), user.get(path).text, user.get(f"{path}/events").text]
        seen.append(user.post(f"{path}/counterexample").raise_for_status().text)
    seen += [user.get("/submissions").text, server.log]
    assert not [text for text in seen if secret in text]
    assert user.get(f"/admin/problems/{slug}/package").status_code == 403


def test_another_users_submission_is_not_found_by_any_route(server, user, slug):
    mine, other = submit(user, slug, WRONG), server.register()
    for method, suffix in (("GET", ""), ("GET", "?wait=1"), ("GET", "/events"), ("POST", "/counterexample")):
        path = f"/submissions/{mine['id']}{suffix}"
        assert other.request(method, path).status_code == 404
        assert server.client().request(method, path).status_code == 401
        assert server.admin.request(method, path).status_code == 200
    assert get(other, "/submissions", problem=slug)["items"] == []
    for id in (0, -1, 2**63 - 1, 10**30):
        assert user.get(f"/submissions/{id}").status_code == 404


def test_lists_are_newest_first_filtered_and_paged(server, user, slug):
    other_slug = server.add_problem()
    ids = [each["id"] for each in submit_batch(user, slug, [A_PLUS_B, WRONG] * 2, wait=60)]
    ids.append(submit(user, other_slug, WRONG)["id"])
    name = get(user, "/users/me")["username"]

    def pages(client, path, **filters):
        found, cursor = [], {}
        while True:
            page = get(client, path, limit=2, **filters, **cursor)
            assert not any("cases" in item or "source" in item for item in page["items"])
            found.append([ids.index(item["id"]) for item in page["items"]])
            if page["next"] is None:
                return found
            cursor = {"cursor": page["next"]}

    for filters, expected in [
        ({}, [[4, 3], [2, 1], [0]]),
        ({"problem": slug}, [[3, 2], [1, 0]]),
        ({"verdict": "WA"}, [[4, 3], [1]]),
        ({"problem": slug, "verdict": "AC"}, [[2, 0]]),
        ({"problem": "nope"}, [[]]),
        ({"problem": "", "verdict": ""}, [[4, 3], [2, 1], [0]]),
    ]:
        assert pages(user, "/submissions", **filters) == expected
        assert pages(server.admin, "/admin/submissions", user=name, **filters) == expected
    for bad in ("cursor", "verdict", "limit"):
        assert f"{bad}: " in refusal(user.get("/submissions", params={bad: "x"}), 422)


def test_wait_that_runs_out_answers_with_the_unfinished_submission(user, slug):
    result = submit(user, slug, sleepy(0.3), wait=0.01)
    assert result["status"] in ("queued", "running")
    assert result["verdict"] is None
    assert finished(user, result)["verdict"] == "AC"


def test_events_bring_each_case_while_the_rest_still_run(user, slug):
    submission = submit(user, slug, A_PLUS_B + "import time; time.sleep(1.5 * (a == 3))", wait=0)
    stream = events(user, submission)
    first = next(stream)
    assert current(user, submission)["status"] == "running"
    *cases, (last, result) = first, *stream
    assert sorted((kind, case["name"]) for kind, case in cases) == [
        ("case", name) for name in ("sample/1", "secret/1", "secret/2")
    ]
    assert (last, result) == ("done", current(user, submission))
    assert [kind for kind, _ in events(user, submission)] == ["case", "case", "case", "done"]


def test_reader_who_leaves_a_stream_early_leaves_no_error_in_the_log(server, user):
    submission = submit(user, server.add_problem(sum_problem(cases=100)), A_PLUS_B)
    for _ in range(10):
        with user.stream("GET", f"/submissions/{submission['id']}/events") as response:
            assert next(response.iter_lines()) == "event: case"
    assert len(list(events(user, submission))) == 101
    assert "BrokenResourceError" not in server.log


def test_known_mistake_is_named_in_the_readers_language_and_counted(server, user):
    mistake = {
        "name": "multiplies",
        "source": A_PLUS_B.replace("+", "*"),
        "hint": {"en": "Add.", "zh": "加。"},
    }
    slug = server.add_problem(sum_problem(reference=A_PLUS_B, mistakes=[mistake]))
    result = submit(user, slug, "import math\nprint(math.prod(map(int, input().split())))")
    assert result["hint"] == {"text": "Add.", "mistake": "multiplies", "mistakes": ["multiplies"]}
    assert get(user, f"/submissions/{result['id']}", lang="zh")["hint"]["text"] == "加。"
    assert submit(user, slug, WRONG)["hint"] is None
    assert submit(user, slug, "input()")["hint"]["mistake"] is None
    assert get(server.admin, f"/admin/problems/{slug}/mistakes")["items"] == [
        {"mistake": "multiplies", "submissions": 1, "users": 1, "hint": "Add."}
    ]


def test_counterexample_is_a_small_input_that_really_fails(user):
    problem = "causal-attention"
    source = (
        (ROOT / "tests/problems/solutions" / problem / "wrong/float32_rows.py")
        .read_text()
        .replace("4f", "3f")
    )
    wrong, right = submit_batch(user, problem, [source, get(user, f"/problems/{problem}")["reference"]], 60)
    found = user.post(f"/submissions/{wrong['id']}/counterexample").json()
    assert (found["found"], found["verdict"]) == (True, "WA")
    run = user.post("/runs", json={"source": source, "stdin": found["input"], "problem": problem}).json()
    assert (run["verdict"], run["stdout"], run["expected"]) == ("WA", found["stdout"], found["expected"])
    assert right["verdict"] == "AC"
    assert user.post(f"/submissions/{right['id']}/counterexample").json()["found"] is False


def test_runs_answer_at_once_and_are_not_stored(server, user):
    validator = "import sys\nassert len(input().split()) == 2, 'two numbers'\nsys.exit(42)"
    slug = server.add_problem(sum_problem(reference=A_PLUS_B, validator=validator, time_limit_ms=300))
    for body, expected in [
        ({"source": "print(input()[::-1])", "stdin": "ab\0中"}, {"verdict": "AC", "stdout": "中\0ba\n"}),
        ({"source": "input()"}, {"verdict": "RE", "error": {"type": "EOFError", "line": 1}}),
        ({"source": "def ("}, {"verdict": "CE"}),
        ({"source": A_PLUS_B, "stdin": "20 22", "problem": slug}, {"verdict": "AC", "expected": "42\n"}),
        ({"source": WRONG, "stdin": "20 22", "problem": slug}, {"verdict": "WA", "stdout": "0\n"}),
        ({"source": ENDLESS, "stdin": "20 22", "problem": slug}, {"verdict": "TLE"}),
        (
            {"source": WRONG, "stdin": "20", "problem": slug},
            {"expected": None, "input_error": "AssertionError: two numbers"},
        ),
    ]:
        assert user.post("/runs", json=body).json().items() >= expected.items()
    assert "no problem" in refusal(user.post("/runs", json={"source": WRONG, "problem": "nope"}), 404)
    assert "language" in refusal(user.post("/runs", json={"source": WRONG, "language": "cobol"}), 422)
    assert get(user, "/submissions")["items"] == []


def test_a_rush_of_large_results_is_stored_whole_over_several_rounds(server, user):
    samples = [{"input": f"{n} 0\n", "answer": f"{n}\n", "sample": n < 6} for n in range(7)]
    slug = server.add_problem(sum_problem() | {"cases": samples})
    source = "import sys; print('a' * 8000); sys.stderr.write('b' * 8000)"
    done = submit_batch(user, slug, [f"{source} # {n}" for n in range(30)], wait=60)
    assert [each["verdict"] for each in done] == ["WA"] * 30
    assert {each["cases"][5]["stderr"] for each in done} == {"b" * 8000}
