import itertools
import json
import random
import resource
import shutil
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import httpx2

from app.submissions.judging import CRASHES_BEFORE_WAITING
from tests.support.installation import (
    ENDLESS,
    WRONG,
    current,
    finished,
    get,
    judged_ids,
    refusal,
    sleepy,
    submit_batch,
    until_running,
)
from tests.support.server import A_PLUS_B, Server, submit, sum_problem, wait_until


@contextmanager
def steady_submissions(client, slug):
    """Yields the list of those acknowledged so far, each with a source of its own."""
    acknowledged, stop = [], threading.Event()

    def is_acknowledged(number):
        with suppress(httpx2.TransportError):
            acknowledged.append(submit(client, slug, f"{A_PLUS_B}# {number}", wait=0))
            return True

    def keep_submitting():
        for number in itertools.takewhile(lambda _: not stop.wait(0.005), range(5000)):
            wait_until(lambda number=number: stop.is_set() or is_acknowledged(number), 60)

    with ThreadPoolExecutor(1) as pool:
        submitting = pool.submit(keep_submitting)
        try:
            wait_until(lambda: acknowledged)
            yield acknowledged
        finally:
            stop.set()
        submitting.result()


def sql(installation, statement):
    with closing(sqlite3.connect(installation.data_dir / "emberjudge.sqlite3")) as connection, connection:
        return connection.execute(statement).fetchall()


def test_kills_at_random_moments_lose_nothing_and_finish_each_once(embedded):
    server, moments, judged = embedded.serve(), random.Random(1), []
    slug = server.add_problem()
    with steady_submissions(server.admin, slug) as acknowledged:
        for _ in range(3):
            enough = len(acknowledged) + moments.randint(5, 40)
            wait_until(lambda enough=enough: len(acknowledged) >= enough)
            server.stop(signal.SIGKILL)
            judged += judged_ids(server)
            server.start()
    for each in acknowledged:
        assert finished(server.admin, each).items() >= {"source": each["source"], "verdict": "AC"}.items()
    wait_until(lambda: not sql(embedded, "SELECT id FROM submissions WHERE verdict IS NULL"))
    judged += judged_ids(server)
    assert len(judged) == len(set(judged))
    assert [(get(server.admin, f"/problems/{slug}")["stats"]["accepted"],)] == sql(
        embedded, "SELECT count(*) FROM submissions"
    )


def test_sigterm_finishes_the_work_in_progress_and_answers_its_waiters(installation):
    server = installation.serve()
    slug = server.add_problem(sum_problem(cases=1))
    with ThreadPoolExecutor() as pool:
        waiter = pool.submit(submit, server.admin, slug, sleepy(1))
        run = pool.submit(server.admin.post, "/runs", json={"source": "import time; time.sleep(2.5)"})
        wait_until(lambda: "emberjudge_busy_slots 2" in server.admin.get(f"{server.url}/metrics").text)
        assert server.stop() == 0
        assert waiter.result()["verdict"] == run.result().json()["verdict"] == "AC"
    assert "Traceback" not in server.log


def test_submission_outlasts_any_number_of_crashes_and_gets_its_true_verdict(embedded):
    server = embedded.serve()
    slug = server.add_problem(sum_problem(cases=1))
    unlucky = submit(server.admin, slug, sleepy(1), wait=0)
    until_running(server.admin, unlucky)
    server.stop(signal.SIGKILL)
    assert sql(embedded, "SELECT attempts FROM submissions") == [(1,)]
    sql(embedded, f"UPDATE submissions SET attempts = {CRASHES_BEFORE_WAITING}")  # as after more crashes
    server.start()
    assert finished(server.admin, unlucky)["verdict"] == "AC"


def test_submission_that_keeps_breaking_the_judge_ends_as_je_and_the_queue_moves_on(embedded):
    server = embedded.serve()
    sound = server.add_problem(sum_problem(cases=1))
    broken = server.add_problem(sum_problem() | {"cases": [{"input": "lost\n", "answer": "1"}]})
    server.stop()
    sql(embedded, "DELETE FROM blob_chunks WHERE data = CAST('lost' || char(10) AS BLOB)")
    server.start()

    failing, healthy = submit(server.admin, broken, WRONG, wait=0), submit(server.admin, sound, A_PLUS_B)
    assert [finished(server.admin, each)["verdict"] for each in (failing, healthy)] == ["JE", "AC"]
    assert get(server.admin, f"/problems/{broken}")["stats"]["submissions"] == 0


def test_storage_that_cannot_grow_gives_503_and_recovers_whole(embedded):
    server = embedded.serve()
    slug = server.add_problem(sum_problem(cases=1))
    in_progress = submit(server.admin, slug, sleepy(1), wait=0)
    until_running(server.admin, in_progress)
    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (64 * 1024, usual[1]))

    response = server.admin.post("/submissions", json={"problem": slug, "source": WRONG})
    assert "Try again later" in refusal(response, 503)
    assert response.headers["Retry-After"]
    wait_until(lambda: "results could not be stored" in server.log)
    assert current(server.admin, in_progress)["verdict"] is None

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)
    assert (
        finished(server.admin, in_progress)["verdict"]
        == submit(server.admin, slug, A_PLUS_B)["verdict"]
        == "AC"
    )
    assert sql(embedded, "SELECT count(*) FROM submissions") == [(2,)]
    assert sql(embedded, "PRAGMA integrity_check") == [("ok",)]


def test_backup_taken_while_serving_restores(installation, tmp_path):
    server, backup = installation.serve(), tmp_path / "backup.sqlite3"
    user, slug = server.register(), server.add_problem()
    kept = submit(user, slug, "print('\\0')")
    with steady_submissions(server.admin, slug) as acknowledged:
        before = acknowledged.copy()
        assert installation.run("backup", backup).returncode == 0
    server.stop(signal.SIGKILL)

    (folder := tmp_path / "restored").mkdir()
    shutil.copy(backup, folder / "emberjudge.sqlite3")
    with Server(folder) as restored:
        user = restored.client(user.headers["Authorization"].split()[1])
        assert current(user, kept) == kept
        found = get(restored.admin, "/submissions", limit=1000)["items"]
        assert {each["id"] for each in found} >= {each["id"] for each in before}
        assert {finished(restored.admin, each)["verdict"] for each in found} == {"AC"}
        assert submit(user, slug, A_PLUS_B)["verdict"] == "AC"


def test_many_waiters_all_get_their_result_and_leave_the_server_free(server):
    user = server.service_account()
    host, port = server.url.removeprefix("http://").split(":")
    slug = server.add_problem(sum_problem(time_limit_ms=5000))
    awaited = submit(user, slug, A_PLUS_B + "import time; time.sleep(6 * (a == 1))", wait=0)
    waiters = [HTTPConnection(host, port, timeout=60) for _ in range(200)]
    for number, waiter in enumerate(waiters):
        path = f"/api/v1/submissions/{awaited['id']}" + ("?wait=60", "/events")[number % 2]
        waiter.request("GET", path, headers={"Authorization": user.headers["Authorization"]})
    assert get(user, "/problems")["items"]
    assert current(user, awaited)["status"] != "done"
    for waiter in waiters:
        with closing(waiter):
            assert b'"status":"done"' in waiter.getresponse().read()


def is_served_at_once(server, slug):
    """A new user's submission, run and counterexample all come back."""
    user = server.register()
    wrong = submit(user, slug, WRONG)
    run = user.post("/runs", json={"source": WRONG}).json()
    found = user.post(f"/submissions/{wrong['id']}/counterexample").json()
    return (wrong["verdict"], run["verdict"], found["verdict"]) == ("WA", "AC", "WA")


def test_newcomer_goes_ahead_of_a_batch(installation):
    server = installation.serve()
    slug, eager = server.add_problem(), server.service_account()
    batch = submit_batch(eager, slug, [sleepy(0.02)] * 1000)
    finished(eager, batch[0])
    assert is_served_at_once(server, slug)
    assert current(eager, batch[-1])["status"] == "queued"


def test_newcomer_goes_ahead_of_many_users_endless_loops(installation):
    server = installation.serve()
    long, short = server.add_problem(sum_problem(cases=100, time_limit_ms=100)), server.add_problem()
    users = [server.register() for _ in range(10)]
    loops = [submit_batch(user, long, [ENDLESS] * 2)[0] for user in users]
    until_running(server.admin, loops[0])
    assert is_served_at_once(server, short)
    assert all(len(current(server.admin, loop)["cases"]) < 50 for loop in loops)


def test_progress_is_written_once_for_each_case(embedded):
    server = embedded.serve()
    slug = server.add_problem(sum_problem(cases=300, time_limit_ms=60_000))
    submission = submit(
        server.admin, slug, A_PLUS_B + "import time; time.sleep(55 if a == 300 else 0.005)", wait=0
    )
    wait_until(lambda: len(current(server.admin, submission)["cases"]) == 299)
    written = [
        json.loads(body)["cases"] for (body,) in sql(embedded, "SELECT body FROM submission_increments")
    ]
    assert len(written) > 1 and sum(map(len, written)) == 299
    server.admin.post(f"/submissions/{submission['id']}/cancel")
    assert sql(embedded, "SELECT id FROM submission_increments") == []


def test_after_two_timeouts_a_submission_yields_to_fresh_work_and_still_ends_whole(embedded):
    server = embedded.serve(slots=1)
    slug, user = server.add_problem(sum_problem(cases=6, time_limit_ms=300)), server.register()
    slow = submit(user, slug, ENDLESS, wait=0)
    wait_until(lambda: len(current(user, slow)["cases"]) >= 2)
    fresh = submit_batch(user, slug, [sleepy(0.1)] * 4, wait=60)
    result = finished(user, slow)
    assert max(each["judged_at"] for each in fresh) < result["judged_at"]
    assert [case["verdict"] for case in result["cases"]] == ["TLE"] * 6
