"""Uploads that go on in the background."""

import io
import zipfile

from tests.support.server import A_PLUS_B, wait_until

SLOW = "import time\ntime.sleep(0.3)\n" + A_PLUS_B


def package(cases, reference=A_PLUS_B):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("reference.py", reference)
        for number in range(cases):
            archive.writestr(f"{number}.in", f"{number} 1\n")
            archive.writestr(f"{number}.out", f"{number + 1}\n")
    return file.getvalue()


def start(server, slug, body):
    response = server.admin.put(f"/admin/problems/{slug}/package?background=true", content=body)
    assert response.status_code == 202, response.text
    return response.headers["Location"].removeprefix("/api/v1")


def job_when(server, path, condition):
    return wait_until(lambda: condition(job := server.admin.get(path).json()) and job, 60)


def ended(server, path):
    return job_when(server, path, lambda job: job["status"] != "running")


def test_a_job_ends_with_what_the_call_would_have_answered(server, user):
    path = start(server, "in-background", package(2))
    job = ended(server, path)
    assert (job["status"], job["error"], job["result"]["version"]) == ("done", None, 1)
    assert job["result"]["report"]["verified"]
    assert user.get("/problems/in-background").status_code == 200
    assert user.get(path).status_code == 403

    path = start(server, "no-zip", b"text")
    assert ended(server, path)["error"]["code"] == "not_a_zip"
    assert not server.admin.get(path, params={"lang": "zh"}).json()["error"]["detail"].isascii()


def test_a_job_shows_the_workers_progress_and_can_be_cancelled(server):
    path = start(server, "cancelled-upload", package(200, SLOW))
    job = job_when(server, path, lambda job: job["done"] > 0)
    assert (job["status"], job["total"]) == ("running", 200)
    assert "reference.py" in job["step"]
    assert server.admin.post(f"{path}/cancel").json()["status"] == "cancelled"
    wait_until(
        lambda: not any(each["busy_slots"] for each in server.admin.get("/admin/workers").json()["items"])
    )
    assert server.admin.get("/problems/cancelled-upload").status_code == 404


def test_another_server_sees_a_job_and_that_its_own_server_has_stopped(cluster):
    first, second = cluster.serve(slots=0), cluster.serve(slots=1)
    path = start(first, "interrupted", package(200, SLOW))
    job_when(second, path, lambda job: job["done"] > 0)
    first.stop()
    assert ended(second, path)["error"]["status"] == 503
