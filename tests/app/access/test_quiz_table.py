"""Every route, for each role, while an exam withholds what is right in a quiz.

Only the key decides what is right. So all that a role can read must stay the same when the key is changed.
"""

import re
from itertools import product

import pytest

from tests.app.access.routes import ROUTES
from tests.app.access.test_table import Table, said
from tests.support.classes import Class
from tests.support.exams import add_exam, change_exam, close_exam, in_minutes, name_of
from tests.support.quizzes import RIGHT, WRONG, answer, quiz

SLUG = "the-quiz"
KEY = "The-key", "The-explanation", "The-editorial"
# These change by themselves, or know no problems.
_LEFT_OUT = (
    "/judge0",
    "/sandboxfusion",
    "/metrics",
    "/openapi",
    "/docs",
    "/executions",
    "/mocks",
    "/start",
    "/languages",
)
_MORE = {
    "GET /problems/{slug}": [{"params": {"retry": 1}}],
    "GET /api/v1/submissions": [{"params": {"verdict": "AC"}}],
    "GET /submissions": [{"params": {"verdict": "AC"}}],
}


def with_key(key, visibility):
    given = quiz(editorial="The-editorial", visibility=visibility)
    for question, right in zip(given["questions"], key, strict=True):
        question["answer"] = [right, "The-key"] if isinstance(right, str) else right
    return given


def all_said(table, clients):
    found = {}
    for route, requests in ROUTES.items():
        if route.startswith("GET") and route != "GET /mock" and not any(part in route for part in _LEFT_OUT):
            for number, (client, request) in enumerate(product(clients, [*requests, *_MORE.get(route, ())])):
                status, text = said(table.ask(client, route, request, SLUG, table.exam), SLUG, table.exam)
                found[route, number] = (
                    status,
                    re.sub(r'(version|revision)"?[:=]"?\d+|<time.*?</time>', "", text),
                )
    return found


@pytest.mark.parametrize("visibility", ["hidden", "public"])
def test_nothing_depends_on_the_key_until_the_last_sitting_is_over(embedded, visibility):
    server = embedded.serve()
    server.add_problem(with_key(RIGHT, visibility), SLUG)
    room = Class.make(server)
    pupil, absent, ill = room.add(), room.add(), room.add()
    exam = add_exam(
        server, [SLUG], [], classes=[room.name], feedback="full", open_scoreboard=True, duration_min=600
    )
    pupil.post(f"/exams/{exam}/start").raise_for_status()
    saved = answer(pupil, SLUG, RIGHT, exam=exam)
    assert (saved["verdict"], saved["score"], saved["cases"], "questions" in saved) == (None, None, [], False)
    table = Table(server, exam, saved["id"])

    def telling(*clients):
        """The routes whose answers depend on the key, or hold a part of it."""
        seen = []
        for key in (WRONG, RIGHT):
            server.add_problem(with_key(key, visibility), SLUG)
            seen.append(all_said(table, clients))
        differing = {route for (route, _), _ in seen[0].items() ^ seen[1].items()}
        return differing | {route for (route, _), (_, text) in seen[1].items() if any(map(text.count, KEY))}

    assert telling(pupil) == set()
    window = {"opens_at": in_minutes(60), "closes_at": in_minutes(120)}
    server.admin.put(f"/admin/exams/{exam}/participants/{name_of(ill)}", json=window).raise_for_status()
    close_exam(server, exam)
    assert telling(pupil, absent) == set()
    if visibility == "public":  # practice is no way round it
        assert answer(pupil, SLUG, RIGHT)["verdict"] is None
        assert server.client().get(f"/problems/{SLUG}").json()["stats"]["submissions"] == 0

    server.admin.delete(f"/admin/exams/{exam}/participants/{name_of(ill)}").raise_for_status()
    if visibility == "hidden":
        another_class = add_exam(server, [SLUG], [ill], opens_at=in_minutes(30))
        assert telling(pupil) == set()
        change_exam(server, another_class, opens_at=in_minutes(-60), closes_at=in_minutes(-1))
    assert telling(pupil) >= {
        "GET /submissions/{id}",
        "GET /api/v1/submissions/{id}/events",
        "GET /api/v1/exams/{slug}/scoreboard",
        "GET /api/v1/mistakes",
        "GET /api/v1/classes",
    }
