"""An exam from the teacher's plan to the grades."""

import io
import json
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from tests.support.exams import (
    add_exam,
    change_exam,
    close_exam,
    give_extra_time,
    in_minutes,
    name_of,
    plan,
    put_in_class,
    totals,
)
from tests.support.installation import get, unique
from tests.support.server import A_PLUS_B, Server, run_command, submit, sum_problem, wait_until

HALF = "print(3 if input() == '1 2' else 5)"  # right on the sample, and on one of two hidden cases
PRODUCT = A_PLUS_B.replace("+", "*")
CHECKER_THAT_FAILS_ON_FIVE = """import sys
answer, output = open(sys.argv[2]).read().split(), sys.stdin.read().split()
sys.exit(42 if answer == output else 7 if output == ["5"] else 43)
"""


def hidden(server, **changes):
    return server.add_problem(sum_problem(visibility="hidden", **changes))


def attempt(client, problem, exam):
    """The code of the refusal, or None."""
    body = {"problem": problem, "source": A_PLUS_B, "exam": exam}
    return client.post("/submissions", params={"wait": 60}, json=body).json().get("code")


def test_standings_grades_sources_and_mistakes_follow_the_best_work_and_a_rejudge(server):
    mistakes = [{"name": "product", "source": PRODUCT, "hint": "Add."}]
    first, second = hidden(server, mistakes=mistakes), hidden(server)
    ada, bob, cat, service = server.register(), server.register(), server.register(), server.service_account()
    exam = add_exam(server, {first: 30, second: 70}, [ada, bob, cat, service])
    for client, problem, source in (
        (ada, first, A_PLUS_B),
        (ada, first, PRODUCT),
        (ada, second, HALF),
        (bob, first, PRODUCT),
        (service, first, PRODUCT),
        (server.admin, first, PRODUCT),
    ):
        assert submit(client, problem, source, exam=exam)["exam"] == exam

    assert totals(server, exam) == {name_of(ada): 65, name_of(bob): 0, name_of(cat): 0}
    board = get(server.admin, f"/exams/{exam}/scoreboard")["items"]
    assert ([each["rank"] for each in board], board[0]["points"]) == ([1, 2, 2], {first: 30, second: 35})
    own = get(ada, f"/exams/{exam}")
    assert [(each["earned"], each["submissions"]) for each in own["problems"]] == [(30, 2), (35, 1)]
    (mistake,) = get(server.admin, f"/admin/exams/{exam}/mistakes")["items"]
    assert (mistake["hint"], set(mistake["usernames"])) == ("Add.", {name_of(ada), name_of(bob)})
    with zipfile.ZipFile(io.BytesIO(server.admin.get(f"/admin/exams/{exam}/sources").content)) as sources:
        assert {name: sources.read(name).decode() for name in sources.namelist()} == {
            f"{name_of(ada)}/{first}.py": A_PLUS_B,
            f"{name_of(ada)}/{second}.py": HALF,
            f"{name_of(bob)}/{first}.py": PRODUCT,
        }

    server.add_problem(sum_problem(cases=2), second)
    assert server.admin.get(f"/admin/exams/{exam}/grades").json()["code"] == "grades_outdated"
    assert server.admin.post(f"/admin/exams/{exam}/rejudge?problem={second}").json() == {"count": 1}
    wait_until(lambda: server.admin.get(f"/admin/exams/{exam}/grades").is_success)
    assert totals(server, exam)[name_of(ada)] == 100

    assert server.admin.post(f"/admin/exams/{exam}/release").status_code == 409
    close_exam(server, exam)
    assert get(bob, f"/exams/{exam}/review")["problems"][0]["counted"]["hint"]["mistake"] == "product"
    assert attempt(bob, first, None) == "problem_not_released"
    assert server.admin.post(f"/admin/exams/{exam}/release").json() == {"count": 2}
    assert attempt(bob, first, None) is None
    assert totals(server, exam)[name_of(bob)] == 0


def test_durations_extra_time_late_work_and_the_limit_on_submissions(server):
    problem, ada, bob = hidden(server), server.register(), server.register()
    exam = add_exam(server, [problem], [ada, bob], duration_min=30, late_penalty=20, max_submissions=2)
    assert attempt(ada, problem, exam) == attempt(ada, "no-such", exam) == "exam_not_started"
    started = ada.post(f"/exams/{exam}/start").json()
    assert ada.post(f"/exams/{exam}/start").json()["deadline"] == started["deadline"] < started["closes_at"]
    for opens_in in 10, -60:
        change_exam(server, exam, opens_at=in_minutes(opens_in))
    assert ada.post(f"/exams/{exam}/start").json()["deadline"] > started["deadline"]
    assert not submit(ada, problem, HALF, exam=exam)["late"]

    close_exam(server, exam)
    assert attempt(ada, problem, exam) == bob.post(f"/exams/{exam}/start").json()["code"] == "exam_time_over"
    change_exam(server, exam, late_min=10)
    assert submit(ada, problem, A_PLUS_B, exam=exam)["late"]
    assert totals(server, exam)[name_of(ada)] == get(ada, f"/exams/{exam}")["total"] == 80
    assert attempt(ada, problem, exam) == "exam_submissions_spent"
    give_extra_time(server, exam, ada, 5)
    assert totals(server, exam)[name_of(ada)] == 100

    change_exam(server, exam, late_min=0)
    assert [get(each, f"/exams/{exam}")["phase"] for each in (ada, bob)] == ["running", "waiting"]
    server.admin.delete(f"/admin/users/{name_of(ada)}").raise_for_status()
    assert get(bob, f"/exams/{exam}")["phase"] == "over"
    assert totals(server, exam) == {name_of(bob): 0}


def test_points_are_rounded_once(server, user):
    cases = [{"input": f"{n}\n", "answer": f"{n}\n"} for n in range(12)]
    first, second = (server.add_problem(sum_problem() | {"cases": cases}) for _ in range(2))
    exam = add_exam(server, {first: 100, second: 200}, [user])
    made = [
        submit(user, problem, f"print(min(int(input()), {right - 1}))", exam=exam)
        for problem, right in ((first, 4), (second, 10))
    ]
    assert [each["score"] for each in made] == [33.33, 83.33]
    close_exam(server, exam)
    for view in get(user, f"/exams/{exam}"), get(user, f"/exams/{exam}/review"):
        assert ([each["earned"] for each in view["problems"]], view["total"]) == ([33.33, 166.67], 200)
    assert totals(server, exam) == {name_of(user): 200}
    practice = server.admin.get("/admin/grades", params={"problem": [first, second]}).text
    assert f"{name_of(user)},,33.33,83.33,116.67" in practice


def test_compile_errors_and_judge_errors_use_no_attempt_even_after_a_rejudge(server, user):
    problem = hidden(server, checker=CHECKER_THAT_FAILS_ON_FIVE)
    exam = add_exam(server, [problem], [user], max_submissions=1)
    assert [submit(user, problem, each, exam=exam)["verdict"] for each in ("(", "print(5)")] == ["CE", "JE"]
    server.add_problem(sum_problem(), problem)
    server.admin.post(f"/admin/exams/{exam}/rejudge").raise_for_status()
    assert get(user, f"/exams/{exam}")["problems"][0]["submissions"] == 0
    assert [attempt(user, problem, exam) for _ in range(2)] == [None, "exam_submissions_spent"]


def test_request_counts_from_its_last_byte(server, user):
    problem = hidden(server)
    exam = add_exam(server, [problem], [user])
    body = json.dumps({"problem": problem, "source": A_PLUS_B, "exam": exam})
    head = f"POST /api/v1/submissions HTTP/1.1\r\nHost: x\r\nAuthorization: {user.headers['authorization']}"
    with socket.create_connection((user.base_url.host, user.base_url.port)) as wire:
        wire.sendall(
            f"{head}\r\nContent-Length: {len(body)}\r\nContent-Type: application/json\r\n\r\n".encode()
        )
        get(user, f"/exams/{exam}")
        change_exam(server, exam, closes_at=datetime.now(UTC).isoformat())
        wire.sendall(body.encode())
        assert wire.recv(12) == b"HTTP/1.1 403"


def test_participants_are_everyone_at_the_opening_or_named_or_a_class(server, slug):
    early, service, class_name = server.register(), server.service_account(), unique("class")
    problem = hidden(server)
    for_all = add_exam(server, [problem])
    newcomer = server.register()
    change_exam(server, for_all, opens_at=in_minutes(-1))
    found = [each.get(f"/exams/{for_all}").status_code for each in (early, newcomer, service)]
    assert found == [200, 404, 404]
    server.admin.delete(f"/admin/exams/{for_all}").raise_for_status()

    put_in_class(server, newcomer, class_name)
    for_class = add_exam(server, [problem], classes=[class_name])
    made = submit(newcomer, problem, A_PLUS_B, exam=for_class)
    put_in_class(server, newcomer, "")
    change_exam(server, for_class, title="Final")
    assert totals(server, for_class) == {name_of(newcomer): 100}
    change_exam(server, for_class, classes=[], participants=[name_of(early).upper()])
    assert totals(server, for_class) == {name_of(early): 0}
    server.admin.delete(f"/admin/exams/{for_class}").raise_for_status()
    assert get(newcomer, f"/submissions/{made['id']}")["exam"] is None
    assert early.get(f"/problems/{problem}").status_code == 404

    path = f"/admin/exams/{unique('exam')}"
    for faulty in (
        plan([]),
        plan(["no-such"]),
        plan([slug], closes_at=in_minutes(-61)),
        plan([slug], opens_at="2027-01-01T00:00:00"),
        plan([slug], participants=["nobody-at-all"]),
        plan([slug], classes=["no such class"]),
        plan([slug]) | {"problems": [{"problem": slug}] * 2},
    ):
        assert server.admin.put(path, json=faulty).status_code == 422, faulty
    (warning,) = server.admin.put(path, json=plan([slug, problem], participants=[])).json()["warnings"]
    assert slug in warning


def test_notice_reaches_a_waiting_page(server, user):
    exam = add_exam(server, [hidden(server)], [user])
    seen = get(user, f"/exams/{exam}")["revision"]
    assert get(user, f"/exams/{exam}/news", revision=seen, wait=0.01)["revision"] == seen
    with ThreadPoolExecutor(1) as thread:
        news = thread.submit(get, user, f"/exams/{exam}/news", revision=seen, wait=60)
        get(server.admin, f"/exams/{exam}/scoreboard")
        for _ in range(2):
            server.admin.post(f"/admin/exams/{exam}/notices", json={"text": "n ≥ 1"}).raise_for_status()
        assert news.result(30)["revision"] > seen
    assert [notice["text"] for notice in get(user, f"/exams/{exam}")["notices"]] == ["n ≥ 1"]


def test_mock_paper_is_ones_own_and_ends_in_a_review(server, user):
    problem = server.add_problem(
        sum_problem(mistakes=[{"name": "product", "source": PRODUCT, "hint": "Add."}])
    )
    secret = hidden(server)
    refused = [user.post("/mocks", json={"problems": [{"problem": each}]}) for each in (secret, "no-such")]
    assert refused[0].text.replace(secret, "no-such") == refused[1].text
    paper = {"problems": [{"problem": problem, "points": 40}], "duration_min": 20}
    mock = user.post("/mocks", json=paper).json()["slug"]
    assert user.post("/mocks", json=paper).json()["slug"] == mock
    assert server.register().get(f"/exams/{mock}").status_code == 404
    assert submit(user, problem, PRODUCT, exam=mock)["hint"] is None
    assert user.get(f"/exams/{mock}/review").status_code == 403
    review = user.post(f"/mocks/{mock}/finish").json()
    assert (review["total"], review["points"]) == (0, 40)
    assert review["problems"][0]["counted"]["hint"]["mistake"] == "product"

    server.admin.patch(f"/admin/problems/{problem}", json={"visibility": "hidden"})
    assert user.get(f"/problems/{problem}").status_code == 404
    assert user.delete(f"/mocks/{mock}").status_code == 204
    drawn = user.post("/mocks", json={"count": 2}).json()
    assert len(drawn["problems"]) == 2
    first = drawn["problems"][0]["problem"]
    language = get(user, f"/problems/{first}")["languages"][0]
    submit(user, first, "(", exam=drawn["slug"], wait=0, language=language)
    server.admin.delete(f"/admin/users/{name_of(user)}").raise_for_status()
    assert server.admin.get(f"/exams/{drawn['slug']}").status_code == 404


def test_moving_to_postgres_and_a_backup_carry_an_exam(embedded, cluster, tmp_path):
    server = embedded.serve()
    problem, ada = hidden(server), server.register("ada")
    exam = add_exam(server, [problem], [ada], duration_min=30)
    give_extra_time(server, exam, ada, 5)
    ada.post(f"/exams/{exam}/start")
    submit(ada, problem, HALF, exam=exam)
    server.admin.post(f"/admin/exams/{exam}/notices", json={"text": "Good luck."})
    before = get(ada, f"/exams/{exam}")
    server.stop()

    assert embedded.run("move-to", cluster.database_url).returncode == 0
    (tmp_path / "restored").mkdir()
    assert cluster.run("backup", tmp_path / "restored" / "emberjudge.sqlite3").returncode == 0
    with Server(tmp_path / "restored") as restored:
        after = get(restored.client(ada.headers["authorization"].split()[1]), f"/exams/{exam}")
    assert after | {"now": None} == before | {"now": None}


def test_command_line_submits_to_an_exam_and_says_only_what_it_allows(server, tmp_path):
    problem, ada = hidden(server), server.register()
    exam, file = add_exam(server, [problem], [ada]), tmp_path / "half.py"
    file.write_text(HALF)
    caller = {"url": server.url, "token": ada.headers["authorization"].split()[1]}
    for feedback, status, has_score in ("score", 1, True), ("samples", 0, False):
        change_exam(server, exam, feedback=feedback)
        run = run_command("submit", problem, file, "--exam", exam, "--lang", "en", **caller)
        assert (run.returncode, "score 50" in run.stdout) == (status, has_score), run.stderr
        assert "once the exam is over" in run.stdout
