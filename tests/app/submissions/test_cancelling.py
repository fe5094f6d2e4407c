"""Slow programs, cancelling, and what one user may keep."""

from concurrent.futures import ThreadPoolExecutor

import httpx2
import psutil
import pytest

from tests.support.installation import (
    WRONG,
    current,
    events,
    finished,
    get,
    refusal,
    sleepy,
    submit_batch,
    unique,
    until_running,
)
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem, wait_until

STUCK = sleepy(55)


@pytest.fixture(scope="module")
def patient(server):
    """A problem on which a stuck program would hold its slots for longer than any test waits."""
    return server.add_problem(sum_problem(cases=4, time_limit_ms=60_000))


def slots_in_use(server):
    """Counted from the kernel's list of sleeping programs, which is the same for a server and a worker."""
    processes = psutil.Process(server.judge.process.pid).children(recursive=True)
    return sum(_is_program(each) for each in processes)


def _is_program(process):
    try:
        with open(f"/proc/{process.pid}/wchan") as waiting_in:
            return "nanosleep" in waiting_in.read()
    except OSError:
        return False


def stats(server, slug):
    counts = get(server.admin, f"/problems/{slug}")["stats"]
    return counts["submissions"], counts["accepted"]


def test_first_failure_shows_before_the_end_and_cancelling_keeps_it(server, user, patient):
    source = (
        "import time\na, b = map(int, input().split())\ntime.sleep(55 * (a > 3))\nif a != 2: print(a + b)"
    )
    submission = submit(user, patient, source, wait=0)
    failure = next(news for kind, news in events(user, submission) if kind == "first_failure")
    assert (failure["case"], failure["verdict"]) == ("secret/1", "WA")
    assert "printed nothing" in failure["hint"]["text"]
    running = wait_until(lambda: len((now := current(user, submission))["cases"]) == 3 and now)
    assert (running["verdict"], running["first_failure"]) == (None, failure)

    assert server.register().post(f"/submissions/{submission['id']}/cancel").status_code == 404
    result = user.post(f"/submissions/{submission['id']}/cancel").json()
    assert [case["verdict"] for case in result["cases"]] == ["AC", "WA", "AC", "SK"]
    expected = {"status": "done", "verdict": "WA", "score": 33.33, "first_failure": failure}
    assert result.items() >= (expected | {"hint": failure["hint"]}).items()
    assert user.post(f"/submissions/{submission['id']}/cancel").json() == result
    wait_until(lambda: not slots_in_use(server))


def test_cancelled_submission_without_a_failure_is_skipped_and_not_counted(server, user):
    slug = server.add_problem(sum_problem(cases=2, time_limit_ms=60_000))
    batch = submit_batch(user, slug, [STUCK] * 20)
    until_running(user, batch[0])
    with ThreadPoolExecutor() as pool:
        waiter = pool.submit(finished, user, batch[0])
        results = [user.post(f"/submissions/{each['id']}/cancel").json() for each in reversed(batch)]
        assert waiter.result() == results[-1]
    for result in results:
        assert (result["verdict"], result["score"], result["first_failure"]) == ("SK", 0, None)
        assert [case["verdict"] for case in result["cases"]] == ["SK", "SK"]
    assert submit(user, slug, A_PLUS_B)["verdict"] == "AC"
    assert stats(server, slug) == (1, 1)


def test_learner_cannot_cancel_a_rejudge(server, user):
    slug = server.add_problem(sum_problem(cases=1))
    earned = submit(user, slug, sleepy(1))
    server.admin.post(f"/admin/problems/{slug}/rejudge")
    assert "rejudged" in refusal(user.post(f"/submissions/{earned['id']}/cancel"), 409)
    assert server.admin.post(f"/admin/users/{earned['username']}/cancel").json() == {"count": 0}
    assert finished(user, earned)["verdict"] == "AC"


def test_cancelled_rejudge_is_not_taken_for_a_grade(server, user):
    slug = server.add_problem(sum_problem(cases=1))
    earned = submit(user, slug, sleepy(1))
    rejudge, grades = f"/admin/problems/{slug}/rejudge", f"/admin/grades?problem={slug}"

    def cancel_a_rejudge():
        server.admin.post(rejudge)
        return server.admin.post(f"/submissions/{earned['id']}/cancel").json()["verdict"] == "SK"

    wait_until(cancel_a_rejudge)
    assert "rejudge" in refusal(server.admin.get(grades), 409)
    server.admin.post(rejudge)
    finished(user, earned)
    assert f"{earned['username']},,100,100" in server.admin.get(grades).text


@pytest.mark.parametrize("how", ["cancel", "disable", "delete"])
def test_admin_ends_all_of_a_users_work(server, patient, how):
    name = unique("hog")
    user, path = server.register(name), f"/admin/users/{name}"
    with ThreadPoolExecutor() as pool:
        run = pool.submit(user.post, "/runs", json={"source": STUCK, "stdin": "1 2", "problem": patient})
        wait_until(lambda: slots_in_use(server) == 1)
        batch = submit_batch(user, patient, [STUCK] * 30)
        wait_until(lambda: slots_in_use(server) == 2)
        if how == "cancel":
            assert server.admin.post(f"{path}/cancel").json() == {"count": 30}
        elif how == "disable":
            assert server.admin.patch(path, json={"disabled": True}).json()["disabled"]
        else:
            assert server.admin.delete(path).status_code == 204
        assert "cancelled" in refusal(run.result(), 409)
    wait_until(lambda: not slots_in_use(server))
    if how != "delete":
        assert {current(server.admin, each)["verdict"] for each in batch} == {"SK"}


def test_run_ends_when_its_client_has_gone(server, user, patient):
    with pytest.raises(httpx2.ReadTimeout):
        user.post("/runs", json={"source": STUCK, "stdin": "1 2", "problem": patient}, timeout=2)
    wait_until(lambda: not slots_in_use(server))


def test_deleted_user_leaves_nothing_and_no_id_is_used_again(server):
    name, slug = unique("leaver"), server.add_problem()
    submit(server.register(), slug, WRONG)
    user = server.register(name)
    me, submission = get(user, "/users/me"), submit(user, slug, A_PLUS_B)
    assert server.admin.delete(f"/admin/users/{name}").status_code == 204
    assert user.get("/users/me").status_code == 401
    assert server.admin.get(f"/submissions/{submission['id']}").status_code == 404
    assert stats(server, slug) == (1, 0)

    successor = server.register(name)
    assert get(successor, "/users/me")["id"] > me["id"]
    assert submit(successor, slug, WRONG)["id"] > submission["id"]
    assert server.admin.delete("/admin/users/admin").status_code == 409


def test_service_account_is_no_admin_and_is_left_out_of_statistics_and_grades(server):
    program, slug = server.service_account(), server.add_problem()
    name = submit(program, slug, A_PLUS_B)["username"]
    path = f"/admin/users/{name}"
    assert program.get("/admin/users").status_code == 403
    assert "admin rights" in refusal(server.admin.patch(path, json={"is_admin": True}), 422)
    both = {"username": unique("both"), "password": PASSWORD, "is_admin": True, "is_service": True}
    assert server.admin.post("/admin/users", json=both).status_code == 422
    for is_service, counted in ((True, (0, 0)), (False, (1, 1)), (True, (0, 0))):
        server.admin.patch(path, json={"is_service": is_service})
        assert stats(server, slug) == counted
        assert (name in server.admin.get("/admin/grades", params={"problem": slug}).text) != is_service


def test_stored_bytes_are_bounded_for_each_user(installation):
    server = installation.serve(max_stored_mb=1)
    user, slug = server.register(), server.add_problem(sum_problem(cases=1))
    results = submit_batch(user, slug, ["print(chr(1) * 8000)"] * 60, wait=60)
    assert {result["verdict"] for result in results} == {"WA"}
    assert sum(len(result["cases"][0]["stdout"]) for result in results) < 25 * 8000
    assert "1 MB" in refusal(user.post("/submissions", json={"problem": slug, "source": WRONG}), 403)
    assert submit(server.register(), slug, A_PLUS_B)["verdict"] == "AC"


def test_second_submission_does_not_wait_for_other_users_whole_jobs(server):
    long, short = server.add_problem(sum_problem(cases=200, time_limit_ms=200)), server.add_problem()
    sleepers = [server.register() for _ in range(10)]
    jobs = [submit_batch(each, long, [sleepy(0.1)] * 3)[0] for each in sleepers]
    until_running(server.admin, jobs[-1])
    assert {each["verdict"] for each in submit_batch(server.register(), short, [A_PLUS_B] * 12, wait=60)} == {
        "AC"
    }
    assert all(current(server.admin, job)["status"] == "running" for job in jobs)
    for job in jobs:
        server.admin.post(f"/admin/users/{job['username']}/cancel")
