"""Every staff page, with 50 classes, 5,000 pupils and a million submissions.

Each class has 12 exams of 4 problems, and one more exam is for the whole school. Three submissions in five
are for exams, and the rest are practice. The teacher who is timed has five classes.
"""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmarks.common import median_seconds, ms, row, server
from tests.support.exams import add_exam
from tests.support.server import A_PLUS_B, submit, sum_problem

_ROUNDS = 5
_PROBLEMS, _PRACTISED = 48, 10
_WRONG = A_PLUS_B.replace("+", "*")
_PAST = "'2027-01-01 00:00:00.000000'"


def _numbers(count):
    return (
        f"WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count - 1})"
    )


# Pupils' ids begin at 100, and their work is spread over the table, as a term's would be.
_FILL = f"""
PRAGMA cache_size = -500000;
{_numbers(5000)} INSERT INTO users (id, username, username_key, name, is_admin, disabled, created_at, made_by)
SELECT 100 + n, 'u' || n, 'u' || n, 'Pupil ' || n, 0, 0, {_PAST}, 2 FROM numbers;
{_numbers(50)} INSERT INTO classes (id, name) SELECT 1 + n, 'c' || n FROM numbers;
{_numbers(5000)} INSERT INTO memberships SELECT 1 + n / 100, 100 + n, 'pupil', {_PAST}, NULL FROM numbers;
{_numbers(5)} INSERT INTO memberships SELECT 1 + n, 2, 'teacher', {_PAST}, NULL FROM numbers;
INSERT INTO problem_editors SELECT slug, 2, 1 FROM problems WHERE slug GLOB 'p[0-9]*';

{_numbers(600)} INSERT INTO exams (id, slug, title, opens_at, closes_at, over_at, last_over_at, late_min,
    late_penalty, feedback, max_submissions, open_scoreboard, for_everyone, revision)
SELECT 2 + n, 'e' || n, 'Exam ' || n, opens_at, closes_at, over_at, over_at, 0, 0, feedback, 50, 0, 0, 1
FROM numbers, exams;
{_numbers(600)} INSERT INTO exam_classes SELECT 2 + n, 1 + n / 12 FROM numbers;
{_numbers(2400)} INSERT INTO exam_problems SELECT 2 + n / 4, 'p' || (n % 48), n % 4, 25, 1 FROM numbers;
INSERT INTO exam_seats (exam_id, user_id, drawn)
SELECT exam_id, user_id, 1 FROM exam_classes JOIN memberships USING (class_id) WHERE role = 'pupil'
UNION ALL SELECT 1, id, 1 FROM users WHERE id >= 100;

{_numbers(999_999)}, work(n, pupil, turn) AS (SELECT n, n * 7919 % 5000, n / 5000 FROM numbers),
placed(n, pupil, exam, problem) AS (
    SELECT n, pupil,
        CASE WHEN turn < 8 THEN 1 WHEN turn < 120 THEN 2 + pupil / 100 * 12 + turn % 48 / 4 END,
        CASE WHEN turn < 8 THEN 'p' || (turn % 4) WHEN turn < 120 THEN 'p' || (turn % 48)
            ELSE 'open' || (turn % {_PRACTISED}) END
    FROM work)
INSERT INTO submissions (id, user_id, problem, problem_version, language, status, rejudges, attempts,
                         verdict, score, time_ms, memory_kb, mistake, created_at, exam_id)
SELECT 2 + n, 100 + pupil, problem, 1, 'python', 'done', 0, 0, iif(n % 7 < 2, 'AC', 'WA'),
    iif(n % 7 < 2, 100, n % 97), 5, 9000, iif(n % 7 > 4, 'mistake-' || (n % 3), NULL), {_PAST}, exam
FROM placed;
INSERT INTO submission_contents SELECT submissions.id, source, result FROM submissions, submission_contents
WHERE submission_contents.id = 1 AND submissions.id > 1 AND user_id < 600;
"""

PAGES = (
    "/admin",
    "/admin/classes",
    "/admin/classes/c0",
    "/admin/exams",
    "/admin/new-exam",
    "/admin/exams/e0",
    "/admin/exams/e0/edit",
    "/admin/exams/e0/pupils/u0",
    "/admin/exams/e0/similarity",
    "/admin/users",
    "/admin/users?q=nobody",
    "/admin/users?class_name=c4",
    "/admin/submissions",
    "/admin/submissions?class_name=c4",
    "/admin/submissions?user=Pupil+4",
    "/admin/submissions?verdict=OLE",
    "/admin/submissions?problem=open0&mistake=mistake-1&class_name=c4",
    "/admin/submissions?exam=e0",
    "/admin/problems/p0",
    "/admin/problems/p0/hints",
    "/admin/problems/open0",
    "/admin/grades",
    "/api/v1/admin/classes/c0/grades",
)


def run():
    with server() as judge:
        teacher, school_wide = fill(judge)
        row("by the clock (and of the server's CPU)", "a teacher", "an admin")
        for path in PAGES:
            row(path, *(timed(judge, client, path) for client in (teacher, judge.admin)))
        row("the page of an exam of 5,000", "", timed(judge, judge.admin, f"/admin/exams/{school_wide}"))


def fill(judge):
    teacher = judge.register("teacher")
    for number in range(_PROBLEMS):
        judge.add_problem(sum_problem(visibility="hidden"), f"p{number}")
    for number in range(_PRACTISED):
        judge.add_problem(sum_problem(), f"open{number}")
    school_wide = add_exam(judge, [f"p{number}" for number in range(4)], open_to_all=False)
    submit(judge.admin, "p0", _WRONG)
    with closing(sqlite3.connect(judge.data_dir / "emberjudge.sqlite3")) as database:
        database.executescript(_FILL)
    return teacher, school_wide


def timed(judge, client, path):
    def cpu_s():
        fields = Path(f"/proc/{judge.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def fetch():
        client.get(judge.url + path).raise_for_status()

    fetch()
    before = cpu_s()
    took_s = median_seconds(fetch, _ROUNDS)
    return f"{ms(took_s)} ({ms((cpu_s() - before) / _ROUNDS)})"
