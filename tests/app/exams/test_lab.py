"""Exams in a lab: the code, the networks, the languages, one session, and nothing else to open."""

import re

import httpx2
import pytest

from tests.app.access.routes import ROUTES
from tests.app.access.test_table import Table
from tests.support.classes import Class
from tests.support.exams import add_exam, change_exam, close_exam, give_extra_time, in_minutes, name_of, plan
from tests.support.installation import get
from tests.support.quizzes import RIGHT, answer, quiz
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem

CODE = "Tiger 42"
# These never ask who is calling, and tell nothing of a problem or a submission.
OPEN_TO_STRANGERS = re.compile(
    r"POST /(api/v1/(users|tokens)|fragments/source)$"
    r"|GET /(api/v1/languages|healthz|readyz|metrics|openapi.json|docs.*|sandboxfusion/v1/ping)$"
    r"|GET /judge0/(languages.*|statuses|about|version|isolate|license|config_info)$"
)


def hidden(server):
    return server.add_problem(sum_problem(visibility="hidden"))


def start(client, exam, code=CODE, **options):
    return client.post(f"/exams/{exam}/start", json={"access_code": code}, **options)


def refusal(response):
    return response.status_code, response.json().get("code")


def another_session(server, name):
    login = {"username": name, "password": PASSWORD}
    return server.client(server.client().post("/tokens", json=login).json()["token"])


def test_the_code_is_needed_to_start_and_is_never_shown(server, user):
    problem = hidden(server)
    exam = add_exam(server, [problem], [user], access_code=f" {CODE} ", rules="icpc")
    before = get(user, f"/exams/{exam}")
    assert (before["phase"], before["needs_access_code"], before["problems"]) == ("ready", True, [])
    assert user.get(f"/problems/{problem}").status_code == 404
    assert refusal(user.post(f"/exams/{exam}/start")) == (403, "access_code_required")
    assert refusal(start(user, exam, "tiger 42")) == (403, "access_code_wrong")
    for path in "/api/v1/exams", f"/api/v1/exams/{exam}", f"/exams/{exam}":
        assert CODE not in user.get(server.url + path).raise_for_status().text

    started = start(user, exam, " Ｔｉｇｅｒ　４２\n").json()
    assert (started["phase"], started["deadline"]) == ("running", started["closes_at"])
    assert change_exam(server, exam, access_code="another")["consequences"] == []
    assert user.post(f"/exams/{exam}/start").json()["started_at"] == started["started_at"]
    submit(user, problem, A_PLUS_B, exam=exam)
    assert get(server.admin, f"/exams/{exam}/scoreboard")["items"][0]["penalty"] >= 60  # from the opening


def test_guessing_the_code_is_cut_short(server, user, slug):
    exam = add_exam(server, [slug], [user], access_code=CODE)
    assert [start(user, exam, str(guess)).status_code for guess in range(11)] == [403] * 10 + [429]
    assert start(user, exam).status_code == 429


def test_each_request_must_come_from_the_networks(server, user):
    problem = hidden(server)
    exam = add_exam(server, [problem], [user], addresses=["10.1.2.3/24", "2001:DB8:5::/64"])
    assert get(server.admin, f"/admin/exams/{exam}")["addresses"] == ["10.1.2.0/24", "2001:db8:5::/64"]

    def through_proxy(address):
        return {"headers": {"X-Forwarded-For": address}}

    outside = 403, "exam_address_refused"
    assert refusal(start(user, exam, None)) == outside
    # A connection from an address that is no proxy's cannot name another.
    transport = httpx2.HTTPTransport(local_address="127.0.0.2")
    with httpx2.Client(base_url=user.base_url, headers=user.headers, transport=transport) as direct:
        refused = start(direct, exam, None, **through_proxy("10.1.2.9"))
    assert refusal(refused) == outside and "127.0.0.2" in refused.text

    start(user, exam, None, **through_proxy("10.1.2.9")).raise_for_status()
    assert get(server.admin, f"/admin/exams/{exam}/participants")["items"][0]["address"] == "10.1.2.9"
    for address in "10.1.2.200", "::ffff:10.1.2.9", "2001:db8:5::7":
        user.get(f"/problems/{problem}", **through_proxy(address)).raise_for_status()
    for address in "10.1.3.9", "10.1.2.9, 192.0.2.1", "2001:db8:6::7", "unknown":
        assert refusal(user.get(f"/problems/{problem}", **through_proxy(address))) == outside
    change_exam(server, exam, addresses=None)
    user.get("/problems").raise_for_status()


def test_networks_are_refused_where_anyone_may_name_their_address(embedded, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "*")
    server = embedded.serve()
    refused = server.admin.put("/admin/exams/lab", json=plan([hidden(server)], addresses=["10.0.0.0/8"]))
    assert refused.status_code == 422 and "FORWARDED_ALLOW_IPS" in refused.text


@pytest.mark.parametrize("field", [{"addresses": ["10.1.2.*"]}, {"languages": ["pyhton"]}])
def test_a_slip_in_the_plan_is_named(server, slug, field):
    refused = server.admin.put("/admin/exams/slip", json=plan([slug], **field))
    [(name, [value])] = field.items()
    assert refused.status_code == 422 and name in refused.text and value in refused.text


def test_only_its_languages_are_taken_and_a_quiz_needs_none(server, user):
    problem, questions = hidden(server), server.add_problem(quiz(visibility="hidden"))
    only_python = server.add_problem(sum_problem(visibility="hidden", languages=["python"]))
    exam = add_exam(server, [problem, questions, only_python], [user], languages=["cpp"])
    [warning] = get(server.admin, f"/admin/exams/{exam}")["warnings"]
    assert only_python in warning
    work = {"problem": problem, "source": A_PLUS_B}
    assert refusal(user.post("/submissions", json=work | {"exam": exam})) == (422, "language_not_in_exam")
    assert refusal(user.post("/runs", json=work)) == (422, "language_not_in_exam")
    answer(user, questions, RIGHT, exam=exam)
    change_exam(server, exam, languages=["python"])
    assert submit(user, problem, A_PLUS_B, exam=exam)["verdict"] == "AC"
    page = user.get(f"{server.url}/exams/{exam}/problems/{problem}").text
    assert re.findall(r'<option value="(\w+)"', page) == ["python"]


def test_one_session_holds_the_seat_until_staff_move_it(server):
    group = Class.make(server)
    first, assistant = group.add(), group.add(role="assistant")
    name, problem = name_of(first), group.add_problem(visibility="hidden")
    exam, second = group.add_exam([problem], access_code=CODE, duration_min=30), another_session(server, name)
    deadline = start(first, exam).json()["deadline"]
    work = {"problem": problem, "source": A_PLUS_B, "exam": exam}
    for response in (
        start(second, exam),
        second.get(f"/problems/{problem}"),
        second.post("/submissions", json=work),
    ):
        assert refusal(response) == (403, "exam_elsewhere")
    made = submit(first, problem, A_PLUS_B, exam=exam)

    assistant.delete(f"/admin/exams/{exam}/participants/{name}/session").raise_for_status()
    assert refusal(first.get(f"/problems/{problem}")) == (403, "exam_needs_computer")
    assert refusal(start(second, exam, "wrong")) == (403, "access_code_wrong")
    assert start(second, exam).json()["deadline"] == deadline
    assert get(second, f"/submissions/{made['id']}")["source"] == A_PLUS_B
    assert refusal(start(first, exam)) == (403, "exam_elsewhere")
    second.delete("/tokens/current").raise_for_status()
    assert refusal(start(another_session(server, name), exam)) == (403, "exam_elsewhere")


def test_no_route_shows_anything_else(server, user):
    secrets = {"title": "The-other", "statement": "The-other", "editorial": "The-other", "reveal": "always"}
    other = server.add_problem(sum_problem(**secrets))
    own = server.add_problem(sum_problem(editorial="The-other", reveal="always"))
    homework = add_exam(server, [own], [user], title="The-other")
    earlier = submit(user, own, f"{A_PLUS_B}# The-other", exam=homework)["id"]
    practice = submit(user, other, "# The-other")["id"]
    exam, elsewhere = (
        add_exam(server, [own], [user], access_code=CODE),
        another_session(server, name_of(user)),
    )
    start(user, exam).raise_for_status()

    def answered(client, problem, exam, submission):
        """The routes that do not refuse."""
        table, found = Table(server, exam, submission), set()
        for route in table.routes:
            for request in ROUTES.get(route, [{}]):
                response = table.ask(client, route, request, problem, exam)
                assert "The-other" not in response.text, route
                if response.status_code not in (403, 404) and not OPEN_TO_STRANGERS.match(route):
                    found.add(route)
        return found

    anywhere = {"GET /login", "GET /api/v1/users/me"}
    lists = {"GET /api/v1/exams", "GET /api/v1/submissions", "GET /submissions"}
    assert answered(user, other, homework, practice) == anywhere | lists
    assert answered(elsewhere, own, exam, earlier) == anywhere
    at_work = answered(user, own, exam, earlier)
    assert "POST /api/v1/runs" in at_work and not [route for route in at_work if "{id}" in route]
    assert {each["exam"] for each in get(user, "/submissions")["items"]} == {exam}
    assert refusal(user.post("/runs", json={"source": "print(1)"})) == (403, "closed_in_lab")


def test_the_exams_own_pages_stay_open(server, user):
    problem, questions = server.add_problem(), server.add_problem(quiz(visibility="hidden"))
    exam = add_exam(server, [problem, questions], [user], access_code=CODE, open_scoreboard=True)
    start(user, exam).raise_for_status()
    ids = submit(user, problem, A_PLUS_B, exam=exam)["id"], answer(user, questions, RIGHT, exam=exam)["id"]
    for path, end in {
        "/": f"/exams/{exam}",
        f"/problems/{problem}": f"/exams/{exam}/problems/{problem}",
        f"/problems/{questions}": f"/exams/{exam}/problems/{questions}",
        f"/exams/{exam}/scoreboard": "/scoreboard",
        **{f"/submissions/{id}": str(id) for id in ids},
    }.items():
        page = user.get(server.url + path, headers={"Accept": "text/html"}, follow_redirects=True)
        assert page.status_code == 200 and page.url.path.endswith(end), path


def test_a_stream_from_before_the_start_ends_without_its_result(server, user, slug):
    slow = server.add_problem(sum_problem(40, time_limit_ms=5000))
    exam = add_exam(server, [slug], [user], access_code=CODE)
    id = submit(user, slow, f"import time\ntime.sleep(1)\n{A_PLUS_B}", wait=0)["id"]
    with user.stream("GET", f"/submissions/{id}/events") as stream:
        start(user, exam).raise_for_status()
        server.admin.post(f"/submissions/{id}/cancel").raise_for_status()
        assert stream.status_code == 200 and b"event: done" not in stream.read()


def test_the_restriction_follows_edits_and_extra_time(server, user, slug):
    problem = hidden(server)
    exam = add_exam(server, [problem], [user])
    made = submit(user, problem, A_PLUS_B, exam=exam)

    def is_free():
        return user.get(f"/problems/{slug}").is_success

    assert "start again in the lab: 1" in change_exam(server, exam, access_code=CODE)["consequences"][0]
    assert is_free() and user.get(f"/problems/{problem}").status_code == 404
    assert start(user, exam).json()["total"] == made["score"]
    assert not is_free()
    close_exam(server, exam)
    assert is_free()
    give_extra_time(server, exam, user, 10)
    assert not is_free() and submit(user, problem, A_PLUS_B, exam=exam)
    server.admin.put(f"/admin/exams/{exam}/participants/{name_of(user)}", json={"closes_at": in_minutes(30)})
    assert is_free()
    start(another_session(server, name_of(user)), exam).raise_for_status()
    assert not is_free()
    change_exam(server, exam, access_code=None)
    assert is_free() and submit(user, problem, A_PLUS_B, exam=exam)
