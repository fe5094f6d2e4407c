import asyncio
import random
import signal
import socket
import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing

import judge0
import pytest
from judge0_client import Judge0Client, SingleFileSubmission

from app.compat import sandboxfusion
from app.compat.judge0 import information, routes
from app.compat.judge0.results import same_lines
from tests.app.compat.conftest import judge0_client, token_of
from tests.app.main.test_upgrading import restore
from tests.app.queue.test_cluster import age_heartbeats, sql
from tests.conftest import require
from tests.support.installation import at_once
from tests.support.server import A_PLUS_B, PASSWORD, wait_until

on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def python(source, **more):
    return {"source_code": source, "language_id": 71} | more


def run(api, source, **more):
    response = api.post("/submissions/", params={"wait": "true", "fields": "*"}, json=python(source, **more))
    assert response.status_code == 201, response.text
    return response.json()


def enqueue(api, *sources):
    response = api.post("/submissions/batch", json={"submissions": list(map(python, sources))})
    assert response.status_code == 201, response.text
    return [each["token"] for each in response.json()]


def poll(api, tokens):
    return api.get("/submissions/batch", params={"tokens": ",".join(tokens)}).json()["submissions"]


def finished(api, tokens):
    wait_until(lambda: all(each["status"]["id"] > 2 for each in poll(api, tokens)))
    return poll(api, tokens)


def test_the_official_client_works_with_its_defaults(server, user):
    client = judge0.Client(f"{server.url}/judge0", {"X-Auth-Token": token_of(user)})
    one = judge0.run(client=client, source_code="print('你好')")
    assert (one.status, one.stdout, one.exit_code) == (judge0.Status.ACCEPTED, "你好\n", 0)
    assert one.created_at <= one.finished_at
    cases = [("1 2", "3"), ("1 2", "4"), ("1", "1")]
    many = judge0.run(client=client, source_code=A_PLUS_B, language=judge0.PYTHON, test_cases=cases)
    assert [each.status for each in many] == [3, 4, 11]
    assert [each.stdin for each in many] == ["1 2", "1 2", "1"]
    assert client.get_language(71).source_file
    assert len(client.get_statuses()) == 14


@on_sqlite
def test_the_asynchronous_client_works(server, user, api):
    async def use():
        async with Judge0Client(f"{server.url}/judge0", auth_token=token_of(user)) as client:
            assert (await client.get_workers())[0].available == 2
            assert "emberjudge" in (await client.get_about()).maintainer
            assert await client.get_isolate() and await client.get_license()
            made = await client.create_submission(SingleFileSubmission(**python("print(1); exit(2)")))
            finished(api, [made.token])
            return await client.get_submission(made.token)

    result = asyncio.run(use())
    assert (result.stdout, result.message) == ("1\n", "Exited with error status 2")


@on_sqlite
def test_each_ending_has_its_status(api):
    sleeps = "import time; time.sleep(0.3)"
    for source, options, status in (
        ("print('a  b ')", {"expected_output": "a  b"}, 3),
        ("print('a  b')", {"expected_output": "a b"}, 4),
        ("print(1)", {"expected_output": ""}, 4),
        ("while True: pass", {"cpu_time_limit": "0.1"}, 5),
        (sleeps, {"cpu_time_limit": 0.1, "wall_time_limit": 5}, 3),
        ("import time; time.sleep(4)", {"wall_time_limit": 0.1}, 5),
        ("import ctypes; ctypes.string_at(0)", {}, 7),
        ("print('a' * (17 << 20))", {}, 8),
        ("def f(:", {}, 11),
        ("b'a' * int(1e8)", {"memory_limit": 64000}, 12),
    ):
        assert run(api, source, **options)["status_id"] == status, source
    if 50 in [each["id"] for each in api.get("/languages").json()]:
        broken = run(api, "int main( {", language_id=50)
        assert (broken["status_id"], broken["stderr"]) == (6, None)
        assert "error" in broken["compile_output"]


@on_sqlite
@pytest.mark.matrix
def test_compiler_options_and_the_ids_of_other_languages(api):
    offered = {each["id"] for each in api.get("/languages").json()}
    require({50, 63} <= offered, "gcc and node")
    ran = run(api, "int main() { return N; }", language_id=50, compiler_options="-O2 -D 'N=7'")
    assert (ran["exit_code"], ran["compiler_options"]) == (7, "-O2 -D 'N=7'")
    refused = api.post("/submissions", json=python("x", language_id=50, compiler_options="-B."))
    assert "-B. is not among" in refused.json()["compiler_options"][0]
    assert run(api, "console.log(3)", language_id=63)["stdout"] == "3\n"
    assert run(api, "console.log(", language_id=63)["status"]["description"] == "Runtime Error (NZEC)"


def test_lines_are_compared_as_judge0_does():
    def stripped(text):
        return b"\n".join(line.rstrip() for line in text.split(b"\n")).rstrip()

    rng = random.Random(0)
    for _ in range(5000):
        output, expected = (bytes(rng.choices(b"a \r\n", k=rng.randrange(6))) for _ in range(2))
        assert same_lines(output, expected) == (stripped(output) == stripped(expected))


def test_bytes_fields_and_forms(api):
    data = bytes(range(256)) * 8000
    echo = b"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"
    body = python(b64encode(echo).decode(), stdin=b64encode(data).decode())
    result = api.post("/submissions?wait=true&base64_encoded=true&fields=token,stdout", json=body).json()
    assert list(result) == ["token", "stdout"]
    assert b64decode(result["stdout"]) == data
    path = f"/submissions/{result['token']}"
    assert "base64_encoded=true" in api.get(path).json()["error"]
    assert api.get(path, params={"fields": "status,colour"}).json()["error"] == "invalid fields: [colour]"
    assert api.post("/submissions?wait=true", data=python("print(1 + 1)")).json()["stdout"] == "2\n"
    assert list(api.post("/submissions?base64_encoded=true", json=python("print(1)")).json()) == [
        "source_code"
    ]
    assert b64decode(api.delete(path).json()["stdout"]) == data
    assert api.get(path).status_code == api.get("/submissions/%00").status_code == 404


@on_sqlite
def test_a_program_has_its_arguments_and_its_stderr_can_join_its_stdout(api):
    arguments = run(api, "import sys; print(sys.argv[1:])", command_line_arguments="a 'b c' $d; 好")
    assert arguments["stdout"] == "['a', 'b c', 'd', '好']\n"
    both = "import sys; print(1, flush=True); print(2, file=sys.stderr); print(3)"
    merged = run(api, both, redirect_stderr_to_stdout=True, expected_output="1\n2\n3")
    assert (merged["status_id"], merged["stderr"]) == (3, None)
    for source, error in (("1/0", "ZeroDivisionError"), ("def f(:", "SyntaxError")):
        failed = run(api, source, redirect_stderr_to_stdout=True)
        assert (failed["status_id"], failed["stdout"].count(error), failed["stderr"]) == (11, 1, None)


@on_sqlite
def test_flags_may_be_in_the_body_the_token_in_the_query_and_texts_may_be_numbers(server, user, api):
    body = python(b64encode(b"print(2)").decode(), wait=True, base64_encoded=True, fields="stdout")
    assert api.post("/submissions", json=body).json() == {"stdout": b64encode(b"2\n").decode()}
    assert run(api, "print(2 * int(input()))", stdin=5, expected_output=10)["status_id"] == 3
    for token, status in ((token_of(user), 201), ("wrong", 401)):
        url = f"{server.url}/judge0/submissions?X-Auth-Token={token}"
        assert server.client().post(url, json=python("pass")).status_code == status
    assert token_of(user) not in server.log


def test_only_pages_of_the_allowed_origins_may_call_and_never_with_a_cookie(embedded):
    server = embedded.serve(allowed_origins='["https://IDE.example.com:443/"]')
    url = f"{server.url}/judge0/submissions"
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "x-auth-token"}
    for origin, is_allowed in (("https://ide.example.com", True), ("https://other.example.com", False)):
        for response in (
            server.client().options(url, headers={"Origin": origin, **asking}),
            server.admin.post(url, headers={"Origin": origin}, json=python("pass")),
            server.client().post(url, headers={"Origin": origin}, json=python("pass")),
        ):
            assert response.headers.get("Access-Control-Allow-Origin") == (origin if is_allowed else None)
            assert "Access-Control-Allow-Credentials" not in response.headers


@on_sqlite
def test_what_cannot_be_honoured_is_refused_by_name_and_defaults_pass(api):
    asked = {
        "callback_url": "http://callback.invalid/",
        "enable_network": True,
        "compiler_options": "-O3",
        "command_line_arguments": "'a",
        "additional_files": "UEsDBA==",
        "number_of_runs": 2,
        "stack_limit": 100,
        "max_processes_and_or_threads": 1,
        "max_file_size": 1,
        "cpu_time_limit": 16,
        "memory_limit": 2_000_000,
        "language_id": 72,
    }
    defaults = {name: value for name, value in api.get("/config_info").json().items() if name in asked}
    listed = [python("pass", **{name: value}) for name, value in asked.items()]
    harmless = [python("pass", **defaults, callback_url=None, compiler_options="", unknown=1)]
    response = api.post("/submissions/batch", json={"submissions": [*listed, 7, *harmless]})
    assert response.status_code == 201
    assert [list(each) for each in response.json()] == [[name] for name in (*asked, "submission", "token")]
    assert api.post("/submissions", json=listed[0]).status_code == 422
    assert api.post("/submissions/batch", json={"submissions": harmless * 101}).status_code == 400


@on_sqlite
def test_every_route_refuses_a_stranger_before_reading_the_body(server, user):
    host, port = server.url.removeprefix("http://").split(":")
    for route in (*routes.router.routes, *information.router.routes, *sandboxfusion.router.routes):
        with socket.create_connection((host, int(port)), timeout=20) as connection:
            connection.sendall(
                f"{min(route.methods)} {route.path.format(id=71, token='a')} HTTP/1.1\r\nHost: {host}\r\n"
                f"Cookie: emberjudge_session={token_of(user)}\r\n"
                "Content-Type: application/json\r\nContent-Length: 100\r\n\r\n".encode()
            )
            assert connection.recv(100).startswith(b"HTTP/1.1 401"), route.path


def test_results_belong_to_their_user_and_go_with_them(server, api, user):
    token = run(api, "pass")["token"]
    with judge0_client(server, server.admin) as other:
        assert other.get(f"/submissions/{token}").status_code == 404
        assert other.delete(f"/submissions/{token}").status_code == 404
        assert poll(other, [token]) == [None]
    assert poll(api, [token])[0]["status"]["id"] == 3
    assert server.admin.delete(f"/admin/users/{user.get('/users/me').json()['username']}").is_success


def test_a_user_is_charged_and_bounded_while_a_service_account_waits(embedded):
    server = embedded.serve(submission_rate="9/hour", max_stored_mb=1, judge0_service_mb=1, max_pending=2)
    learner = server.register()
    with judge0_client(server, learner) as api:
        tokens = [run(api, "print('a' * 400_000)")["token"] for _ in range(3)]
        assert [each is not None for each in poll(api, tokens)] == [False, True, True]
        waiting = enqueue(api, *["import time; time.sleep(9)"] * 3)
        assert api.post("/submissions", json=python("pass")).json()["code"] == "judge0_queue_full"
        wait_until(lambda: server.admin.get("/admin/workers").json()["items"][0]["busy_slots"] == 2)
        server.admin.post(
            f"/admin/users/{learner.get('/users/me').json()['username']}/cancel"
        ).raise_for_status()
        assert [each["status"]["id"] for each in finished(api, waiting)] == [13] * 3
        too_many = api.post("/submissions/batch", json={"submissions": [python("pass")] * 3})
        assert too_many.json()["code"] == "rate_limited"
    with judge0_client(server, server.service_account()) as api:
        large = python("import time; time.sleep(0.1)", stdin="a" * 600_000)
        assert [api.post("/submissions", json=large).status_code for _ in range(3)] == [201] * 3


def test_an_acknowledged_submission_outlives_a_kill_and_then_expires(embedded):
    server = embedded.serve()
    with judge0_client(server, server.admin) as api:
        tokens = enqueue(api, *(f"import time; time.sleep(0.2); print({n})" for n in range(6)))
        server.stop(signal.SIGKILL)
        server.settings["judge0_keep_s"] = 3
        server.start()
        outputs = {}

        def all_seen():
            outputs.update(
                (each["token"], each["stdout"]) for each in poll(api, tokens) if each and each["stdout"]
            )
            return len(outputs) == 6

        wait_until(all_seen)
        assert [outputs[token] for token in tokens] == [f"{n}\n" for n in range(6)]
        wait_until(lambda: poll(api, tokens) == [None] * 6)
        with closing(sqlite3.connect(server.data_dir / "emberjudge.sqlite3")) as database:
            wait_until(lambda: not database.execute("SELECT 1 FROM judge0_submissions").fetchall())
            assert database.execute("SELECT waiting_bytes, finished_bytes FROM judge0_usage").fetchall() == [
                (0, 0)
            ]


def test_a_long_submission_is_processing_and_is_finished_after_its_worker_is_killed(cluster):
    server = cluster.serve_and_judge()
    with judge0_client(server, server.admin) as api:
        tokens = enqueue(api, "import time; time.sleep(2); print(1)")
        wait_until(lambda: poll(api, tokens)[0]["status"]["id"] == 2)
        server.judge.stop(signal.SIGKILL)
        age_heartbeats(cluster)
        cluster.work()
        assert finished(api, tokens)[0]["stdout"] == "1\n"
    wait_until(lambda: not sql(cluster, "SELECT id FROM pgqueuer"))


def test_what_the_second_release_stored_is_shown_or_finished(installation):
    def row(id, claimed_until="NULL", finished_at="NULL", ending="NULL", stdout="NULL"):
        return (
            f"({id}, 'token-{id}', 2, 1100, '2027-01-01', {claimed_until}, {finished_at}, "
            f"""'{{"language_id":71}}', {ending}, {data(f"print({id})")}, NULL, NULL, {stdout}, NULL, NULL)"""
        )

    def data(text):
        return f"'{text}'" if installation.database_url else f"CAST('{text}' AS BLOB)"

    schema, later = "public." if installation.database_url else "", "'2999-01-01 00:00:00.000000'"
    rows = row(1, later, later, """'{"status":4,"exit_code":0}'""", data("old")), row(2, later), row(3)
    stored = f"""
        INSERT INTO {schema}judge0_submissions VALUES {", ".join(rows)};
        INSERT INTO {schema}judge0_usage VALUES (2, 2200, 1100);
    """
    restore(installation, stored, release="0.2.0")
    server = installation.serve()
    login = server.client().post("/tokens", json={"username": "小明", "password": PASSWORD})
    with judge0_client(server, server.client(login.json()["token"])) as api:
        shown = finished(api, ["token-1", "token-2", "token-3"])
    assert [(each["status"]["id"], each["stdout"]) for each in shown] == [(4, "old"), (3, "2\n"), (3, "3\n")]


def test_another_node_finishes_and_serves_what_a_dead_one_accepted(cluster):
    first, second = at_once(lambda: cluster.serve(slots=0), lambda: cluster.serve(slots=0))
    with judge0_client(first, first.admin) as api:
        tokens = enqueue(api, "print(1)", "print(2)")
    first.stop(signal.SIGKILL)
    cluster.work()
    with judge0_client(second, second.admin) as api:
        assert [each["stdout"] for each in finished(api, tokens)] == ["1\n", "2\n"]


def test_cancel_ends_the_queue_even_when_nothing_of_it_is_running(installation):
    server = installation.serve(slots=0)
    with judge0_client(server, server.register("ada")) as api:
        tokens = enqueue(api, "print(1)", "print(2)")
        server.admin.post("/admin/users/ada/cancel").raise_for_status()
        assert [each["message"] for each in finished(api, tokens)] == ["An admin has cancelled this run."] * 2
