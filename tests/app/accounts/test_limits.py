import json
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from judge.model.problem import MAX_TIME_LIMIT_MS
from tests.support.installation import WRONG, get, log_records, refusal, submit_batch, unique
from tests.support.server import PASSWORD, Server, submit, sum_problem, wait_until
from tests.support.wire import connect, head

PROBLEM = "causal-attention"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = {"submission_rate": "100/minute;5/hour", "failed_login_rate": "2/hour", "login_rate": "4/hour"}
    with Server(tmp_path_factory.mktemp("strict"), max_runs=1, **settings) as server:
        yield server


def too_many(response):
    detail = refusal(response, 429)
    assert int(response.headers["Retry-After"]) >= 1
    return detail


def log_in(server, username, password=PASSWORD):
    return server.client().post("/tokens", json={"username": username, "password": password})


@pytest.mark.parametrize("is_declared", [True, False], ids=["declared", "chunked"])
def test_oversized_body_is_refused_with_the_limit(strict, is_declared):
    body = b" " * (2 * 1024 * 1024 + 1)
    response = strict.admin.post("/submissions", content=body if is_declared else iter([body]))
    assert "2 MiB" in refusal(response, 413)


def test_submission_rate_binds_each_user_and_not_the_admin_token(strict):
    eager, body = strict.register(), {"problem": PROBLEM, "source": "("}
    assert {eager.post("/submissions", json=body).status_code for _ in range(5)} == {201}
    for path in ("/submissions", "/runs"):
        assert "5 in 3600 s" in too_many(eager.post(path, json=body))
    assert submit(strict.register(), PROBLEM, "(")["verdict"] == "CE"
    assert {strict.admin.post("/submissions", json=body).status_code for _ in range(6)} == {201}


def test_runs_in_progress_are_limited(strict):
    user, body = strict.register(), {"source": "import time; time.sleep(1)"}
    with ThreadPoolExecutor() as pool:
        runs = as_completed([pool.submit(user.post, "/runs", json=body) for _ in range(2)])
        refused, served = (run.result() for run in runs)
    assert "in progress" in too_many(refused)
    assert served.json()["verdict"] == user.post("/runs", json={"source": WRONG}).json()["verdict"] == "AC"


def test_guessing_locks_one_name_and_not_the_classmates(strict):
    guessed, classmate = unique("guessed"), unique("classmate")
    for name in (guessed, classmate):
        strict.register(name)
    assert [log_in(strict, guessed, "a guess").status_code for _ in range(2)] == [401, 401]
    assert "failed logins" in too_many(log_in(strict, guessed.upper()))
    assert [log_in(strict, classmate).status_code for _ in range(5)] == [201] * 4 + [429]


def test_a_classroom_on_one_address_gets_in_with_the_default_limits(embedded):
    server = embedded.serve(slots=0)
    stranger = server.client()

    def join(number):
        body = {"username": f"pupil{number}", "password": PASSWORD}
        steps = (("/tokens", body), ("/users", body), ("/tokens", body))
        return tuple(stranger.post(path, json=sent).status_code for path, sent in steps)

    with ThreadPoolExecutor(10) as pool:
        assert set(pool.map(join, range(70))) == {(401, 201, 201)}


def test_pending_work_and_registrations_are_limited(installation):
    server = installation.serve(slots=0, max_pending=5, registration_rate="2/hour")
    user, other = server.register(), server.register()
    assert "registrations" in too_many(user.post("/users", json={"username": "late", "password": PASSWORD}))

    batch = {"submissions": [{"problem": PROBLEM, "source": WRONG}] * 2}
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: user.post("/submissions/batch", json=batch), range(6))
        refused = [too_many(answer) for answer in answers if not answer.is_success]
    assert refused == ["You have 4 submissions waiting, and may have at most 5."] * 4
    assert len(get(user, "/submissions")["items"]) == 4
    assert (
        len(submit_batch(other, PROBLEM, [WRONG] * 5) + submit_batch(server.admin, PROBLEM, [WRONG] * 6))
        == 11
    )


def test_closed_registration_leaves_it_to_the_admin(embedded):
    server, body = embedded.serve(slots=0, open_registration=False), {"username": "a", "password": PASSWORD}
    assert "closed" in refusal(server.client().post("/users", json=body), 403)
    assert server.admin.post("/admin/users", json=body).status_code == 201
    assert log_in(server, "a").status_code == 201


def test_run_ends_when_its_client_goes(installation):
    server = installation.serve(slots=1, max_runs=1)
    user, slug = server.register(), server.add_problem(sum_problem(time_limit_ms=MAX_TIME_LIMIT_MS))
    body = json.dumps({"source": "import time; time.sleep(600)", "problem": slug}).encode()

    def run_status():
        return user.post("/runs", json={"source": "pass"}).status_code

    with connect(server, head("POST /api/v1/runs", user, len(body), "Expect: 100-continue")) as connection:
        connection.recv(25)
        connection.sendall(body)
        get(user, "/users/me")
        assert run_status() == 429
    wait_until(lambda: run_status() == 200)
    assert [record["status"] for record in log_records(server) if record.get("path") == "/api/v1/runs"].count(
        400
    ) == 1
    assert "Traceback" not in server.log
