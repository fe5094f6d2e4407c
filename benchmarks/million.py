"""Lists and pages with a million submissions from 500 users, then with 10,000 problems too.

Each figure is the slowest median of its kind.
"""

import itertools
import sqlite3
from contextlib import closing

from benchmarks.common import median_seconds, ms, row, server
from tests.support.server import submit, sum_problem

_PROBLEMS = ("causal-attention", "int8-matmul", "multi-scale-attention")
# Half belong to the learner whose lists are timed. MLE is rare, and OLE never occurs.
_FILL = """
WITH RECURSIVE numbers(n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < 502)
INSERT INTO users (id, username, username_key, name, is_admin, disabled, created_at)
SELECT n, 'u' || n, 'u' || n, '', 0, 0, '2027-01-01 00:00:00' FROM numbers;

WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000000)
INSERT INTO submissions (id, user_id, problem, problem_version, language, status, rejudges, attempts,
                         verdict, score, time_ms, memory_kb, mistake, created_at)
SELECT n, iif(n % 2, 2, 3 + n / 2 % 500), json_extract('{problems}', '$[' || (n % 3) || ']'),
       1, 'python', 'done', 0, 0,
       CASE WHEN n % 100003 = 0 THEN 'MLE' WHEN n % 7 < 2 THEN 'AC' ELSE 'WA' END, n % 101, 5, 9000,
       iif(n % 7 > 4, 'mistake_' || (n % 13), NULL), '2027-01-01 00:00:00' FROM numbers;

INSERT OR IGNORE INTO solvers SELECT DISTINCT user_id, problem FROM submissions WHERE verdict = 'AC';
""".replace("{problems}", str(list(_PROBLEMS)).replace("'", '"'))

_MANY_PROBLEMS = 10_000
_COPY_PROBLEM = f"""
CREATE TEMP TABLE copies AS
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {_MANY_PROBLEMS})
SELECT 'copy-' || n AS name FROM numbers;

INSERT INTO problems (slug, version, listed, submissions, accepted, summary, search_text)
SELECT name, 1, 1, 0, 0, summary, name || ' ' || search_text FROM copies, problems WHERE slug = 'original';

INSERT INTO problem_versions (slug, version, built_in, fingerprint, given_fingerprint, created_at, body)
SELECT name, 1, 0, fingerprint, given_fingerprint, created_at, body
FROM copies, problem_versions WHERE slug = 'original';

INSERT INTO problem_tags (slug, tag) SELECT name, 'tag-' || (rowid % 300) FROM copies;

INSERT INTO problem_previews (slug, size, body)
SELECT name, size, body FROM copies, problem_previews WHERE slug = 'original';
"""


def run():
    with server() as judge:
        learner = judge.register("learner")
        submit(learner, _PROBLEMS[0], "print(1)")
        _execute(judge, _FILL)

        def slowest(label, client, path, rounds=5, **choices):
            times = []
            for values in itertools.product(*choices.values()):
                query = {name: value for name, value in zip(choices, values, strict=True) if value}
                times.append(
                    median_seconds(lambda q=query: client.get(path, params=q).raise_for_status(), rounds)
                )
            row(label, ms(max(times)))

        filters = {
            "problem": (None, _PROBLEMS[1]),
            "verdict": (None, "WA", "MLE", "OLE"),
            "cursor": (None, 500_000),
        }
        slowest("own submissions, by every filter", learner, "/submissions", **filters)
        slowest(
            "everyone's, by every filter",
            judge.admin,
            "/admin/submissions",
            user=(None, "learner", "u9"),
            **filters,
        )
        slowest("problems, with statistics and solved state", learner, "/problems")
        slowest("the next step, and strength by topic", learner, "/progress")
        for page in ("/", f"/problems/{_PROBLEMS[0]}", "/submissions"):
            slowest(f"the page {page}", learner, judge.url + page)
        slowest("a problem's common mistakes", judge.admin, f"/admin/problems/{_PROBLEMS[0]}/mistakes")
        slowest("the grade sheet", judge.admin, "/admin/grades", rounds=1)
        row(
            "a new submission, request to verdict",
            ms(median_seconds(lambda: submit(learner, _PROBLEMS[0], "print("))),
        )
        _compare_with_many_problems(judge, learner)


def _compare_with_many_problems(judge, learner):
    """The cost of each list with 10,000 problems, beside its cost with the built-in ones."""
    requests = {
        "/": learner,
        "/?q=no+such+problem": learner,
        "/?tag=attention&style=function&difficulty=hard&solved=false": learner,
        "/submissions": learner,
        "/admin": judge.admin,
        "/admin/grades": judge.admin,
        "/api/v1/problems?limit=1000": learner,
        "/api/v1/problems?q=copy-9999": learner,
    }

    def seconds(path):
        return median_seconds(lambda: requests[path].get(judge.url + path).raise_for_status(), 5)

    few = {path: seconds(path) for path in requests}
    judge.add_problem(sum_problem(cases=20, statement="Print $a + b$. " * 130), "original")
    _execute(judge, _COPY_PROBLEM)
    for path in requests:
        many = seconds(path)
        row(
            f"many: {path}",
            f"{ms(many)}, {many / few[path]:.1f} times that with few",
        )


def _execute(judge, script):
    with closing(sqlite3.connect(judge.data_dir / "emberjudge.sqlite3")) as database:
        database.executescript(script)
