"""Grouping a class's wrong submissions, and ten times as many, beside the time that judging them took."""

import time

from benchmarks.common import CASES, batch, ms, row, seconds, server
from tests.support.server import sum_problem

_SIZES = 300, 3000
_MISTAKES = 30


def run():
    row("", "judging", "grouping", "ratio", "one hint")
    with server() as judge:
        for size in _SIZES:
            _measure(judge, size)


def _measure(judge, size):
    slug, pupils = judge.add_problem(sum_problem(CASES)), [judge.register() for _ in range(_MISTAKES)]

    def submit_all():
        for offset, pupil in enumerate(pupils, 1):
            source = f"print(sum(map(int, input().split())) + {offset})\n"
            batch(pupil, slug, source, size // _MISTAKES, wait=60)

    judging_s = seconds(submit_all)
    found, grouping_s = _job(judge, f"/admin/problems/{slug}/groups")
    assert [len(group["submissions"]) for group in found["groups"]] == [size // _MISTAKES] * _MISTAKES
    mistake = {key: found["groups"][0][key] for key in ("source", "submissions")} | {"hint": "Add nothing."}
    taught, teaching_s = _job(judge, f"/admin/problems/{slug}/mistakes", mistake)
    assert taught["named"] == size // _MISTAKES
    row(
        f"{size:,} submissions",
        ms(judging_s),
        ms(grouping_s),
        f"{grouping_s / judging_s:.1f}x",
        ms(teaching_s),
    )


def _job(judge, path, body=None):
    """Its result, and how long it took."""
    began = time.perf_counter()
    job = judge.admin.post(path, json=body).raise_for_status().json()
    while job["status"] == "running":
        time.sleep(0.1)
        job = judge.admin.get(f"/admin/jobs/{job['id']}").json()
    return job["result"], time.perf_counter() - began
