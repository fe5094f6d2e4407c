"""What only several nodes on PostgreSQL can do, or suffer."""

import json
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import httpx2
import psutil
import psycopg

from app.core.bundled import built_in_packages
from tests.support.installation import (
    WRONG,
    Installation,
    at_once,
    current,
    events,
    finished,
    get,
    judged_ids,
    refusal,
    sleepy,
    submit_batch,
    until_running,
)
from tests.support.postgres import Postgres
from tests.support.server import A_PLUS_B, PASSWORD, Node, submit, sum_problem, wait_until


def sql(cluster, statement):
    with psycopg.connect(cluster.database_url) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def age_heartbeats(cluster):
    """As if their workers had been silent for long enough to be given up."""
    sql(cluster, "UPDATE pgqueuer SET heartbeat = heartbeat - interval '1 minute'")


def test_nodes_that_start_at_once_make_one_judge(cluster):
    serve, work = partial(cluster.serve, 0, first_start=True), partial(cluster.work, 1, first_start=True)
    first, second, *workers = at_once(serve, serve, work, work)
    assert {each["version"] for each in get(first.admin, "/problems")["items"]} == {1}
    assert len(get(second.admin, "/admin/workers")["items"]) == 2

    slug = first.add_problem()
    batch = submit_batch(first.admin, slug, [sleepy(0.02)] * 20)
    assert [kind for kind, _ in events(second.admin, batch[-1])] == ["case", "case", "case", "done"]
    assert {finished(second.admin, each)["verdict"] for each in batch} == {"AC"}
    assert [worker.stop() for worker in workers] == [0, 0]
    shares = [judged_ids(worker) for worker in workers]
    assert all(shares)
    assert sorted(shares[0] + shares[1]) == [each["id"] for each in batch]

    assert get(first.admin, "/admin/workers")["items"] == []
    assert "No worker" in refusal(first.admin.post("/runs", json={"source": WRONG}), 503)
    assert psutil.Process(first.process.pid).children() == []  # with no slots there is no sandbox


def test_work_goes_to_a_worker_with_all_its_languages(cluster):
    def worker_with(language):
        return cluster.work(1, pythons=json.dumps({language: sys.executable}))

    def in_right(source):
        return {"language": "right", "source": source}

    def workers_have(*languages):
        offered = {
            each["name"] for worker in get(admin, "/admin/workers")["items"] for each in worker["languages"]
        }
        return offered.issuperset(languages)

    server, left = at_once(lambda: cluster.serve(slots=0), lambda: worker_with("left"))
    admin, checked = server.admin, sum_problem(cases=1, checker=in_right("raise SystemExit(42)"))
    assert "language right" in refusal(admin.put("/admin/problems/checked", json=checked), 422)

    right = worker_with("right")
    wait_until(lambda: workers_have("left", "right"))
    slug = server.add_problem(checked)
    for _ in range(4):
        solved = admin.put("/admin/problems/solved", json=sum_problem(cases=1, reference=in_right(A_PLUS_B)))
        assert solved.json()["report"]["verified"]
        assert (
            admin.post("/runs", json={"problem": slug, "source": WRONG, "stdin": "1 2"}).json()["verdict"]
            == "AC"
        )
    assert {finished(admin, each)["verdict"] for each in submit_batch(admin, slug, [WRONG] * 8)} == {"AC"}
    for path in ("/submissions", "/runs"):
        apart = admin.post(path, json={"problem": slug, "source": WRONG, "language": "left"})
        assert "left, right" in refusal(apart, 503)
    assert (left.stop(), right.stop(), judged_ids(left)) == (0, 0, [])


def test_killed_workers_submissions_are_finished_by_another(cluster):
    server = cluster.serve_and_judge()
    slug = server.add_problem(sum_problem(cases=1))
    batch = submit_batch(server.admin, slug, [sleepy(0.5)] * 4)
    until_running(server.admin, batch[0])
    server.judge.stop(signal.SIGKILL)
    successor = cluster.work()
    assert {finished(server.admin, each)["verdict"] for each in batch} == {"AC"}
    assert successor.stop() == 0
    assert sorted(judged_ids(server.judge) + judged_ids(successor)) == [each["id"] for each in batch]
    assert get(server.admin, f"/problems/{slug}")["stats"]["submissions"] == 4
    assert sql(cluster, "SELECT id FROM pgqueuer") == []


def test_paused_worker_cannot_overwrite_a_newer_result(cluster):
    server, paused = cluster.serve(slots=0), cluster.work(slots=3)  # one stays free for verifying
    slugs = [server.add_problem(sum_problem(cases=1)) for _ in range(2)]
    taken_over, rejudged = (submit(server.admin, slug, sleepy(1.5), wait=0) for slug in slugs)
    for each in (taken_over, rejudged):
        until_running(server.admin, each)
    server.add_problem(sum_problem() | {"cases": [{"input": "1 2", "answer": "4"}]}, slugs[1])
    paused.process.send_signal(signal.SIGSTOP)
    server.admin.post(f"/admin/problems/{slugs[1]}/rejudge")
    age_heartbeats(cluster)
    cluster.work()
    newer = [finished(server.admin, each) for each in (taken_over, rejudged)]
    assert [each["verdict"] for each in newer] == ["AC", "WA"]

    paused.process.send_signal(signal.SIGCONT)
    assert paused.stop() == 0  # it has finished what it held
    assert [current(server.admin, each) for each in newer] == newer
    assert judged_ids(paused) == []
    assert [get(server.admin, f"/problems/{slug}")["stats"]["submissions"] for slug in slugs] == [1, 1]


def test_everything_reconnects_after_postgres_restarts(postgres, tmp_path):
    with Postgres() as own, ExitStack() as stack, ThreadPoolExecutor() as pool:
        server = Installation(stack, tmp_path, own.new_database()).serve_and_judge()
        slug = server.add_problem(sum_problem(cases=1, time_limit_ms=60_000))
        long, short = (submit(server.register(), slug, sleepy(seconds), wait=0) for seconds in (50, 1))
        waiter = pool.submit(finished, server.admin, short)
        until_running(server.admin, short)

        own.stop("immediate")
        for path in (f"{server.url}/readyz", "/problems"):
            assert "storage" in refusal(server.admin.get(path), 503)
        own.start()

        assert waiter.result()["verdict"] == submit(server.admin, slug, A_PLUS_B)["verdict"] == "AC"
        assert server.admin.post("/runs", json={"source": WRONG}).json()["verdict"] == "AC"
        assert current(server.admin, long)["status"] == "running"


def test_worker_serves_its_own_metrics(cluster):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = "worker", "--slots", 1, "--metrics-port", port
    with Node(cluster.folder, *arguments, database_url=cluster.database_url):
        assert "emberjudge_slots 1.0" in httpx2.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text


def test_sqlite_installation_moves_whole(embedded, cluster):
    old = embedded.serve(slots=1)
    user, slug = old.register("小明"), old.add_problem(sum_problem(cases=1))
    done, queued = submit(user, slug, "print('\\0') # \1"), submit(user, slug, sleepy(1), wait=0)
    slow = {"source_code": "import time; time.sleep(1); print(1)", "language_id": 71}
    token = user.post(f"{old.url}/judge0/submissions", json=slow).json()["token"]
    old.stop(signal.SIGKILL)

    moved = embedded.run("move-to", cluster.database_url)
    assert f"2 users, {len(built_in_packages()) + 1} problems, 2 submissions" in moved.stdout, moved.stderr
    again = embedded.run("move-to", cluster.database_url)
    assert (again.returncode, "in use already" in again.stderr) == (2, True)

    new = cluster.serve()
    user = new.client(user.headers["Authorization"].split()[1])
    assert current(user, done) == done
    assert finished(user, queued)["verdict"] == "AC"
    wait_until(lambda: get(user, f"{new.url}/judge0/submissions/{token}")["stdout"] == "1\n")
    assert user.post("/tokens", json={"username": "小明", "password": PASSWORD}).status_code == 201
    assert submit(new.register(), slug, A_PLUS_B)["id"] == queued["id"] + 1
    assert get(user, f"/problems/{slug}")["stats"]["submissions"] == 3
    assert {each["version"] for each in get(user, "/problems")["items"]} == {1}
    wait_until(lambda: not sql(cluster, "SELECT id FROM pgqueuer"))
