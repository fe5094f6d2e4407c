"""What a learner can find out about hidden cases, and how often."""

import math

import pytest

from tests.support.installation import WRONG, current, events, get, refusal, submit_batch
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

READ = "a, b = map(int, input().split())\n"
SPELLS_BY_LINE = (
    READ + "if a == 1: print(3)\n" + "".join(f"if a == {n}: raise KeyError\n" for n in range(2, 6))
)
BUILT_IN = "causal-attention"


def figures(case):
    return case["time_ms"], case["memory_kb"], case["error"]


def is_a_step(figure):
    return figure in {0, *(math.ceil(2 ** (step / 2)) for step in range(60))}


@pytest.fixture(scope="module")
def five_cases(server):
    return server.add_problem(sum_problem(cases=5))


def test_learner_gets_only_the_first_hidden_exception_and_rounded_totals(server, user, five_cases):
    result = submit(user, five_cases, SPELLS_BY_LINE)
    sample, *hidden = result["cases"]
    assert [case["verdict"] for case in result["cases"]] == ["AC", "RE", "RE", "RE", "RE"]
    assert sample["memory_kb"] > 0
    assert list(map(figures, hidden)) == [(None, None, {"type": "KeyError", "line": 3}), *[(None,) * 3] * 3]
    assert [case for kind, case in events(user, result) if kind == "case"] == result["cases"]

    whole, (listed,) = current(server.admin, result), get(user, "/submissions")["items"]
    assert [case["error"]["line"] for case in whole["cases"][1:]] == [3, 4, 5, 6]
    assert (whole["rounded"], result["rounded"]) == (False, True)
    for name in ("time_ms", "memory_kb"):
        assert is_a_step(result[name]) and listed[name] == result[name]
        assert whole[name] <= result[name] <= math.ceil(whole[name] * 1.42)


def test_no_exception_shows_while_an_earlier_hidden_case_may_still_fail(user, five_cases):
    source = READ + "import time; time.sleep(2.5 * (a == 2))\nassert a == 1\nprint(3)"
    submission = submit(user, five_cases, source, wait=0)
    stream = events(user, submission)
    early = [next(stream)[1] for _ in range(4)] + current(user, submission)["cases"]
    assert sorted(case["verdict"] for case in early) == ["AC"] * 2 + ["RE"] * 6
    assert {figures(case) for case in early if not case["sample"]} == {(None, None, None)}
    cancelled = user.post(f"/submissions/{submission['id']}/cancel").json()
    assert [bool(case["error"]) for case in cancelled["cases"]] == [False, False, True, False, False]


def test_service_accounts_and_built_in_problems_keep_nothing_back(server, user, five_cases):
    for result in submit(server.service_account(), five_cases, "1 / 0"), submit(user, BUILT_IN, "1 / 0"):
        assert all(case["error"] and case["memory_kb"] for case in result["cases"])
        assert not result["rounded"]


def test_checkers_message_for_staff_reaches_only_admins(server, user):
    checker = (
        "import sys\nright = sys.stdin.read() == open(sys.argv[2]).read()\n"
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write('top secret')\nsys.exit(42 if right else 43)"
    )
    slug = server.add_problem(sum_problem(checker=checker))
    for client in (user, server.service_account()):
        result = submit(client, slug, WRONG)
        assert "top secret" not in str([result, *events(client, result)])
        assert {case["staff_message"] for case in current(server.admin, result)["cases"]} == {"top secret"}


def test_allowance_is_for_each_user_and_problem_and_charged_by_the_item(server, user):
    slug, other = server.add_problem(sum_problem(cases=1)), server.add_problem(sum_problem(cases=1))
    name = get(user, "/users/me")["username"]
    submit_batch(user, slug, ["("] * 118)
    items = [{"problem": each, "source": WRONG} for each in (other, slug, slug, slug)]
    refused = user.post("/submissions/batch", json={"submissions": items})
    assert "2 submissions left" in refusal(refused, 429)
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert get(user, "/submissions", problem=other)["items"] == []

    for client, problem, count in [
        (user, slug, 2),
        (user, other, 120),
        (server.register(), slug, 1),
        (server.service_account(), slug, 121),
        (user, BUILT_IN, 121),
    ]:
        submit_batch(client, problem, ["("] * count)
    server.admin.post(f"/admin/users/{name}/cancel")  # which gives nothing back
    assert user.post("/submissions", json=items[1]).status_code == 429


def test_allowance_refills_and_outlasts_a_restart(embedded):
    server = embedded.serve(allowance=2, allowance_per_hour=1)
    user, body = server.register(), {"problem": server.add_problem(), "source": A_PLUS_B}
    assert [user.post("/submissions", json=body).status_code for _ in range(3)] == [201, 201, 429]
    server.stop()
    server.start()
    assert user.post("/submissions", json=body).status_code == 429

    server.stop()
    server.settings["allowance_per_hour"] = 3600
    server.start()
    user = server.register()
    submit_batch(user, body["problem"], [A_PLUS_B] * 2)
    wait_until(lambda: user.post("/submissions", json=body).is_success)
