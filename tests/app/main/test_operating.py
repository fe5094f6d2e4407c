import fcntl
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.core.database import Database
from app.core.settings import Settings
from app.main.tables import metadata
from tests.support.installation import WRONG, get, judged_ids, log_records, refusal, unique
from tests.support.server import (
    ADMIN_TOKEN,
    COMMAND,
    PASSWORD,
    ROOT,
    Server,
    environment,
    run_command,
    submit,
    wait_until,
)


def fuzz(server, folder, examples):
    """Generated requests to every route of the API, as the admin."""
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--checks=not_a_server_error", "--phases=examples,fuzzing", "--seed=1", "--no-color"]
    command += [f"--max-examples={examples}", f"--header=Authorization: Bearer {ADMIN_TOKEN}"]
    command += ["--include-path-regex=^/api/", "--suppress-health-check=all"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


def test_health_routes_need_no_token(server):
    assert [get(server.client(), server.url + path)["status"] for path in ("/healthz", "/readyz")] == [
        *("alive", "ready")
    ]


def test_workers_are_listed_with_their_runtimes(server):
    (worker,) = get(server.admin, "/admin/workers")["items"]
    assert (worker["name"].rpartition(":")[2], worker["slots"]) == (str(server.judge.process.pid), 2)
    assert worker["languages"] == get(server.client(), "/languages")["items"]
    assert (worker["languages"][0]["name"], worker["languages"][0]["libraries"]) == ("python", ["numpy"])


def test_metrics_follow_the_queue_and_the_verdicts(embedded):
    def metrics(server):
        families = text_string_to_metric_families(server.client().get(f"{server.url}/metrics").text)
        return {
            (sample.name.removeprefix("emberjudge_"), *sample.labels.values()): sample.value
            for family in families
            for sample in family.samples
        }

    idle = embedded.serve(slots=0)
    submit(idle.admin, "causal-attention", "(", wait=0)
    assert metrics(idle)["queue_depth",] == 1
    assert "no slots" in refusal(idle.admin.post("/runs", json={"source": WRONG}), 503)
    idle.stop()

    server = embedded.serve(slots=1)
    wait_until(lambda: judged_ids(server))
    expected = {("queue_depth",): 0, ("slots",): 1, ("busy_slots",): 0, ("verdicts_total", "CE"): 1}
    expected |= {("queue_wait_seconds_count",): 1, ("judging_seconds_count",): 1}
    assert metrics(server).items() >= expected.items()


def test_logs_are_structured_and_neither_they_nor_the_database_hold_secrets(server, slug):
    user = server.register()
    token = user.headers["Authorization"].split()[1]
    id = submit(user, slug, "print('private source')")["id"]
    user.post("/tokens", json={"username": unique("nobody"), "password": PASSWORD})
    wait_until(lambda: id in judged_ids(server.judge))
    assert any(record.get("path") == "/api/v1/submissions" for record in log_records(server))
    url = server.settings["database_url"] or Settings(data_dir=server.data_dir, database_url=None).database
    with closing(Database(url)) as database, database.read() as connection:
        stored = str(
            [connection.execute(metadata.tables[name].select()).all() for name in ("users", "tokens")]
        )
    assert "$argon2id$" in stored
    for secret in (token, ADMIN_TOKEN, PASSWORD, "private source"):
        assert secret not in server.log + server.judge.log + stored


def test_admin_token_is_made_shown_once_and_kept_private(tmp_path):
    folder = tmp_path / "数据 100%25?"
    with Server(folder, slots=0, admin_token=None, first_start=True) as server:
        token = (folder / "admin-token").read_text().strip()
        assert token in server.log
        for name in ("admin-token", "emberjudge.sqlite3"):
            assert stat.S_IMODE((folder / name).stat().st_mode) == 0o600
        assert server.stop() == 0
        server.start()
        assert token not in server.log
        assert get(server.client(token), "/users/me")["is_admin"]

        second = run_command("serve", "--port", 0, data_dir=folder)
        assert second.returncode == 2
        assert f"already using the data folder {folder}" in second.stderr


def test_server_obeys_a_stop_that_comes_the_moment_it_is_ready(tmp_path):
    def catches_sigterm():
        caught = re.search(r"SigCgt:\s+(\w+)", Path(f"/proc/{server.pid}/status").read_text())[1]
        return int(caught, 16) >> (signal.SIGTERM - 1) & 1

    # A full pipe holds the server at its "ready" line until the signal is in.
    reading, writing = os.pipe()
    os.write(writing, bytes(fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ)))
    command = [COMMAND, "serve", "--slots", "0", "--port", "0"]
    env = environment(data_dir=tmp_path, admin_token=ADMIN_TOKEN)
    with open(reading, "rb") as output, subprocess.Popen(command, env=env, stdout=writing) as server:
        os.close(writing)
        try:
            wait_until(catches_sigterm, 60)
            server.terminate()
            assert b" is ready " in output.readline()
            assert server.wait(20) == 0
        finally:
            server.kill()


def test_each_line_is_one_write_so_that_none_lands_inside_a_log_record(tmp_path):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)  # which keeps writes apart
    ours.settimeout(60)
    command = [COMMAND, "serve", "--slots", "0", "--port", "0"]
    env = environment(data_dir=tmp_path) | {"PYTHONUNBUFFERED": "1"}
    with ours, theirs, subprocess.Popen(command, env=env, stdout=theirs) as server:
        try:
            assert re.fullmatch(rb"Admin token .*\n", ours.recv(4096))
            assert re.fullmatch(rb"emberjudge is ready .*\n", ours.recv(4096))
        finally:
            server.kill()


def test_documentation_page_needs_no_other_host(server):
    client = server.client()
    assets = re.findall(r'(?:src|href)="([^"]+)"', client.get(f"{server.url}/docs").text)
    assert assets
    assert all(asset.startswith("/") and client.get(server.url + asset).is_success for asset in assets)


@pytest.mark.parametrize(
    ("method", "path", "schema"),
    [
        ("POST", "/users", "Registration"),
        ("POST", "/submissions?wait=60", "NewSubmission"),
        ("POST", "/submissions/batch?wait=60", "NewBatch"),
        ("POST", "/runs", "NewRun"),
        ("PUT", "/admin/problems/from-the-example", "ProblemJson"),
    ],
)
def test_openapi_example_works(server, method, path, schema):
    (example,) = get(server.admin, f"{server.url}/openapi.json")["components"]["schemas"][schema]["examples"]
    assert server.admin.request(method, path, json=example).is_success


@pytest.mark.matrix
def test_generated_requests_get_no_server_error(installation, tmp_path):
    run = fuzz(installation.serve(), tmp_path, examples=5)
    assert run.returncode == 0, run.stdout + run.stderr


def test_every_setting_is_documented():
    page = (ROOT / "docs/reference/settings.md").read_text()
    documented = re.findall(r"^\| `EMBERJUDGE_(\w+)`", page, re.M)
    assert sorted(documented) == sorted(name.upper() for name in Settings.model_fields)
