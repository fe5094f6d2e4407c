"""An exam of 500: all open it at once, all submit in its last 10 s, and the teacher sees the scoreboard."""

import asyncio
import json
import random
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from app.accounts.logic import insert_user
from app.accounts.schemas import NewUser
from app.accounts.tokens import issue_token
from app.core.database import Database, now
from app.seats.tables import exams
from app.submissions.tables import Status, submissions
from benchmarks.common import CASES, bare_request, median_seconds, ms, row, server
from tests.support.exams import add_exam, change_exam
from tests.support.postgres import Postgres, find_binaries
from tests.support.server import A_PLUS_B, sum_problem, wait_until

_PARTICIPANTS = 500
_PROBLEMS = 5
_SUBMISSIONS = 20_000
_LAST_S = 10


def run():
    with server() as judge:
        _sit("SQLite", judge, judge.data_dir / "emberjudge.sqlite3")
    if not find_binaries():
        row("PostgreSQL is not installed")
        return
    with Postgres() as postgres, server(database_url=(url := postgres.new_database())) as judge:
        _sit("PostgreSQL", judge, url)


def _sit(label, judge, location):
    row(label)
    with closing(Database(location)) as database:
        tokens = enrol(database)
        slugs = [judge.add_problem(sum_problem(CASES, visibility="hidden")) for _ in range(_PROBLEMS)]
        exam = add_exam(judge, slugs)
        for path in (f"/api/v1/exams/{exam}", f"/exams/{exam}"):
            _open(judge, path, tokens.values())
        _hear_notice(judge, exam, tokens.values())
        _submit_at_the_end(judge, exam, slugs, tokens.values())
        _fill(database, exam, slugs, list(tokens))
    board = judge.admin.get(f"/exams/{exam}/scoreboard").json()["items"]
    assert sum(each["submissions"] for each in board) == _SUBMISSIONS
    took_s = median_seconds(lambda: judge.admin.get(f"/exams/{exam}/scoreboard").raise_for_status(), 21)
    row(f"  the scoreboard at {_SUBMISSIONS:,} submissions", ms(took_s))


def enrol(database):
    """Tokens by user id. The accounts go straight into the database, which spares hashing passwords."""
    with database.write() as connection:
        pupils = (NewUser(username=f"pupil{number}") for number in range(_PARTICIPANTS))
        ids = [insert_user(connection, pupil, None) for pupil in pupils]
        return {id: issue_token(connection, id) for id in ids}


async def _timed(judge, line, token, body="", delay_s=0):
    await asyncio.sleep(delay_s)
    began = time.perf_counter()
    status, _ = await bare_request(judge.url, line, token, body)
    return status, time.perf_counter() - began


def _together(requests):
    async def gather():
        return await asyncio.gather(*requests)

    return asyncio.run(gather())


def _report(label, answers, wanted):
    good = sum(status == wanted for status, _ in answers)
    row(label, f"{good} of {len(answers)}", f"worst {ms(max(took_s for _, took_s in answers))}")


def _open(judge, path, tokens):
    kind = "API" if path.startswith("/api") else "page"
    for when, spread_s in (("within one second", 1), ("at the same instant", 0)):
        delays = (spread_s * number / len(tokens) for number in range(len(tokens)))
        requests = [_timed(judge, f"GET {path}", token, delay_s=next(delays)) for token in tokens]
        _report(f"  all open it {when} ({kind})", _together(requests), 200)


def _hear_notice(judge, exam, tokens):
    quiet_s = 5
    seen = judge.admin.get(f"/exams/{exam}").json()["revision"]
    line = f"GET /api/v1/exams/{exam}/news?revision={seen}&wait=60"
    admin, text = judge.settings["admin_token"], json.dumps({"text": "Ten minutes are left."})
    post = _timed(judge, f"POST /api/v1/admin/exams/{exam}/notices", admin, text, quiet_s)
    _, *answers = _together([post, *(_timed(judge, line, token) for token in tokens)])
    _report("  a notice reaches all", [(status, took_s - quiet_s) for status, took_s in answers], 200)


def _submit_at_the_end(judge, exam, slugs, tokens):
    """They crowd towards the close: half of them come in the last 3 s, and the last 0.3 s before it."""
    change_exam(judge, exam, closes_at=(datetime.now(UTC) + timedelta(seconds=_LAST_S)).isoformat())
    requests = []
    for number, token in enumerate(tokens):
        work = {"exam": exam, "problem": slugs[number % len(slugs)], "source": f"{A_PLUS_B}# {number}\n"}
        delay_s = (_LAST_S - 0.3) * ((number + 1) / len(tokens)) ** 0.5
        requests.append(_timed(judge, "POST /api/v1/submissions", token, json.dumps(work), delay_s))
    _report(f"  all submit in the last {_LAST_S} s", _together(requests), 201)
    wait_until(lambda: time.sleep(0.5) or judge.admin.get(f"/admin/exams/{exam}/grades").is_success, 600)
    board = judge.admin.get(f"/exams/{exam}/scoreboard").json()["items"]
    row("  and have their points", f"{sum(each['total'] == 100 for each in board)} of {len(tokens)}")


def _fill(database, exam, slugs, user_ids):
    """Adds judged submissions, as rows without sources, which the scoreboard does not read."""
    generator = random.Random(1)
    done = {"problem_version": 1, "language": "python", "status": Status.DONE, "verdict": "WA"}
    with database.write() as connection:
        exam_id = connection.scalar(sa.select(exams.c.id).filter_by(slug=exam))
        missing = _SUBMISSIONS - connection.scalar(sa.select(sa.func.count()).select_from(submissions))
        connection.execute(
            submissions.insert().values(exam_id=exam_id, rejudges=0, attempts=0, created_at=now(), **done),
            [
                {
                    "user_id": generator.choice(user_ids),
                    "problem": generator.choice(slugs),
                    "score": generator.uniform(0, 99),
                }
                for _ in range(missing)
            ],
        )
