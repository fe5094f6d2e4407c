"""Each set of rules against a model of its own, over random histories."""

import random
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

import pytest

from app.core.database import Database
from app.submissions.tables import submissions
from tests.support.exams import add_exam, change_exam, close_exam, give_extra_time, name_of, plan, totals
from tests.support.installation import get
from tests.support.server import A_PLUS_B, submit, sum_problem, wait_until

LENGTH, FREEZE, EXTRA = 100, 30, 25  # minutes
SOURCES = {
    "right": A_PLUS_B,
    "half": "print(3 if input() == '1 2' else 5)",
    "wrong": "print(0)",
    "broken": "(",
}


class Try(NamedTuple):
    minute: float
    pupil: str
    problem: str
    kind: str


def hidden(server, slug=None, cases=3):
    return server.add_problem(sum_problem(cases, visibility="hidden"), slug)


def model(rules, history, pupil, problems, mended, until=float("inf")):
    """A pupil's total, and under the ICPC's rules what they solved, their penalty and its last minute."""
    total = solved = penalty = last = 0
    for problem in problems:
        worth = {"right": 100, "half": 100 if problem in mended else 50}
        own = [each for each in history if each[1:3] == (pupil, problem) and each.minute < until]
        scores = [worth.get(each.kind, 0) for each in own]
        if rules != "icpc":
            total += max(scores if rules == "points" else scores[-1:], default=0)
        elif 100 in scores:
            at = scores.index(100)
            total, solved = total + 100, solved + 1
            last = max(last, int(own[at].minute))
            penalty += int(own[at].minute) + 20 * sum(each.kind != "broken" for each in own[:at])
    return (total, solved, penalty, last) if rules == "icpc" else (total, None, None, None)


def check_board(client, exam, expected):
    board = get(client, f"/exams/{exam}/scoreboard")["items"]
    assert {row["username"]: (row["total"], row["solved"], row["penalty"]) for row in board} == {
        name: each[:3] for name, each in expected.items()
    }
    order = {
        name: (-total,) if solved is None else (-solved, penalty, last)
        for name, (total, solved, penalty, last) in expected.items()
    }
    for row in board:
        assert row["rank"] == 1 + sum(other < order[row["username"]] for other in order.values())
    assert [row["rank"] for row in board] == sorted(row["rank"] for row in board)
    return board


def random_history(rng, pupils, problems, extended):
    """The `extended` pupil goes on after the close, and only then solves the last problem."""
    history = [
        Try(rng.uniform(0, LENGTH), *(rng.choice(list(of)) for of in (pupils, problems, SOURCES)))
        for _ in range(24)
    ]
    history = [each for each in history if each[1:] != (extended, problems[-1], "right")]
    minutes = sorted(rng.uniform(LENGTH, LENGTH + EXTRA) for _ in range(4))
    kinds = [*rng.choices(list(SOURCES), k=2), "right", "right"]
    return sorted(history + list(map(Try, minutes, [extended] * 4, problems * 2, kinds)))


def enact(server, exam, opens_at, clients, history):
    """Real submissions, which are then dated to the minutes of the history."""
    ids = [submit(clients[each.pupil], each.problem, SOURCES[each.kind], exam=exam)["id"] for each in history]
    location = server.settings["database_url"] or server.data_dir / "emberjudge.sqlite3"
    with closing(Database(location)) as database, database.write() as connection:
        for id, each in zip(ids, history, strict=True):
            moment = opens_at + timedelta(minutes=each.minute)
            connection.execute(submissions.update().filter_by(id=id).values(created_at=moment))
    return history


@pytest.mark.parametrize("seed", range(3))
def test_every_view_agrees_with_the_model(server, seed):
    rng, problems = random.Random(seed), [hidden(server), hidden(server)]
    clients = {name_of(client): client for client in (server.register() for _ in range(4))}
    opens_at = datetime.now(UTC) - timedelta(minutes=LENGTH + EXTRA + 1)
    exam = add_exam(server, problems, clients.values(), opens_at=opens_at.isoformat(), open_scoreboard=True)
    viewer, extended = rng.sample(list(clients), 2)
    give_extra_time(server, exam, clients[extended], EXTRA)
    history = enact(server, exam, opens_at, clients, random_history(rng, clients, problems, extended))
    change_exam(server, exam, closes_at=(opens_at + timedelta(minutes=LENGTH)).isoformat())

    for mended in (), problems[:1]:
        for slug in mended:
            hidden(server, slug, cases=2)
            server.admin.post(f"/admin/exams/{exam}/rejudge").raise_for_status()
            wait_until(
                lambda: (
                    not any(row["pending"] for row in get(server.admin, f"/exams/{exam}/scoreboard")["items"])
                )
            )
        for rules in "points", "oi", "icpc":
            change_exam(server, exam, rules=rules, freeze_min=0)
            expected = {name: model(rules, history, name, problems, mended) for name in clients}
            board = check_board(clients[viewer], exam, expected)
            assert totals(server, exam) == {name: each[0] for name, each in expected.items()}
            assert get(clients[viewer], f"/exams/{exam}")["total"] == expected[viewer][0]

        for slug in problems:
            right = {"right", "half"} if slug in mended else {"right"}
            first = [each.pupil for each in history if each.problem == slug and each.kind in right][:1]
            assert [row["username"] for row in board if row["tries"].get(slug, {}).get("is_first")] == first
        change_exam(server, exam, freeze_min=FREEZE)
        check_board(server.admin, exam, expected)
        frozen = {name: model("icpc", history, name, problems, mended, LENGTH - FREEZE) for name in clients}
        for name in viewer, extended:
            check_board(clients[name], exam, frozen | {name: expected[name]})


def test_of_equal_penalties_the_earlier_last_solve_ranks_higher(server):
    problems, opens_at = [hidden(server), hidden(server)], datetime.now(UTC) - timedelta(minutes=LENGTH)
    clients = {name_of(client): client for client in (server.register() for _ in range(3))}
    exam = add_exam(server, problems, clients.values(), opens_at=opens_at.isoformat(), rules="icpc")
    minutes = dict(zip(clients, [(10, 50), (25.1, 35.2), (35.9, 25.5)], strict=True))
    history = [
        Try(at, name, slug, "right")
        for name in clients
        for at, slug in zip(minutes[name], problems, strict=True)
    ]
    enact(server, exam, opens_at, clients, history)
    rows = {row["username"]: row for row in get(server.admin, f"/exams/{exam}/scoreboard")["items"]}
    assert [(rows[name]["penalty"], rows[name]["rank"]) for name in clients] == [(60, 3), (60, 1), (60, 1)]


def test_a_freeze_shows_others_the_same_whatever_the_results(server, user):
    problem, rivals = server.add_problem(), [server.register() for _ in SOURCES]
    exam = add_exam(server, [problem], [user, *rivals], rules="icpc", freeze_min=90, open_scoreboard=True)
    for rival, source in zip(rivals, SOURCES.values(), strict=True):
        assert all(submit(rival, problem, source, exam=exam)["verdict"] for _ in range(2))
    submit(user, problem, A_PLUS_B, exam=exam)
    close_exam(server, exam)

    own, *others = get(user, f"/exams/{exam}/scoreboard")["items"]
    assert (own["solved"], own["tries"][problem]["is_first"]) == (1, False)
    assert all(row | {"username": ""} == others[0] | {"username": ""} for row in others)
    assert (others[0]["total"], others[0]["tries"][problem]["pending"]) == (0, 2)
    assert get(user, f"/problems/{problem}")["stats"]["accepted"] == 0

    change_exam(server, exam, freeze_min=0)
    assert [row["solved"] for row in get(user, f"/exams/{exam}/scoreboard")["items"]] == [1, 1, 0, 0, 0]
    assert get(user, f"/problems/{problem}")["stats"]["accepted"] == 3


def test_oi_shows_only_the_samples_and_reviews_the_last_submission(server, user):
    problem = hidden(server)
    exam = add_exam(server, [problem], [user], rules="oi", feedback="full", open_scoreboard=True)
    assert submit(user, problem, A_PLUS_B, exam=exam)["verdict"] is None
    last = submit(user, problem, SOURCES["half"], exam=exam)
    assert change_exam(server, exam, feedback="score")["feedback"] == "samples"
    assert user.get(f"/exams/{exam}/scoreboard").status_code == 403
    close_exam(server, exam)
    review = get(user, f"/exams/{exam}/review")
    assert (review["total"], review["problems"][0]["counted"]["id"]) == (50, last["id"])


def test_a_freeze_is_refused_under_other_rules(server, slug):
    refused = server.admin.put("/admin/exams/frozen", json=plan([slug], freeze_min=60))
    assert refused.status_code == 422
    assert "freeze_min" in refused.json()["detail"]
