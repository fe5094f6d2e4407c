"""The editor's steps on a problem of 1,000 cases, beside an upload of the same package."""

import time

import psutil

from benchmarks.common import row, server
from tests.judge.packages.building import zipped
from tests.support.server import A_PLUS_B, wait_until

_CASES = 1000


def run():
    cases = {f"{n}.in": f"{n} 1\n" for n in range(_CASES)} | {f"{n}.out": f"{n + 1}\n" for n in range(_CASES)}
    with server() as judge:
        process = psutil.Process(judge.process.pid)

        def timed(label, method, path, **request):
            start, before_s = time.perf_counter(), sum(process.cpu_times()[:2])
            response = judge.admin.request(method, path, timeout=600, **request).raise_for_status()
            if response.status_code == 202:
                assert _result(judge.admin, response.json()["id"])["version"] == 2
            spent = time.perf_counter() - start, sum(process.cpu_times()[:2]) - before_s
            row(label, *(f"{1000 * each:.0f} ms" for each in spent))
            return response

        row("", "wall", "server CPU")
        package = zipped(cases | {"reference.py": A_PLUS_B})
        timed("upload, to compare", "PUT", "/admin/problems/many/package", content=package)
        id = timed("open in the editor", "POST", "/admin/drafts", json={"problem": "many"}).json()["id"]
        draft = f"/admin/drafts/{id}"
        for label in ("first page of cases", "the same again"):
            timed(label, "GET", f"{judge.url}/fragments/drafts/{id}/parts/cases")
        timed("save a field", "PUT", f"{draft}/field", json={"name": "tags", "was": "", "value": "sums"})
        timed(
            "drop every case again", "POST", f"{draft}/case-files", files={"files": ("a.zip", zipped(cases))}
        )
        timed("verify and publish", "POST", f"{draft}/publish", json={})
        timed("compare the versions", "GET", "/admin/problems/many/versions/2")
        timed("restore", "POST", "/admin/problems/many/versions/1/restore")


def _result(admin, id):
    def ended():
        job = admin.get(f"/admin/jobs/{id}").json()
        return job["status"] != "running" and job

    return wait_until(ended, 600)["result"]
