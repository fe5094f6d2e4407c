"""Every route, against every role, in every phase of an exam.

Each secret of a hidden problem is a text of its own. The test collects those that a role can get out of
all routes together, and they must be exactly the expected ones: no more, and no fewer.
"""

import io
import json
import re
import zipfile

import pytest
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from app.core.settings import Settings
from app.main.application import create_application
from tests.app.access.routes import EXAM, PROBLEM, ROUTES, WRONG
from tests.app.access.staff_routes import STAFF_ROUTES
from tests.support.exams import add_exam, change_exam, close_exam, give_extra_time, in_minutes
from tests.support.server import A_PLUS_B, submit, sum_problem

SLUG, NO_SLUG, NO_EXAM = "hidden-sum", "absent-sum", "exam-00000000"
VALIDATOR = "import sys\nif '-' in input():\n    print('The-validator')\n    sys.exit(43)\nsys.exit(42)"
SECRETS = {
    "title": "The-title",
    "statement": "The-statement",
    "statement's image": "Image-of-statement",
    "notice": "The-notice",
    "verdict": '"verdict":"WA","score":',
    "hidden case": "the-hidden-case",
    "mistake": "the-mistake",
    "hint": "The-hint",
    "pitfalls": "The-pitfalls",
    "pitfalls' image": "Image-of-pitfalls",
    "reference's output": "40321987",
    "validator's message": "The-validator",
    "counterexample": '"found":true',
    "editorial": "The-editorial",
    "editorial's image": "Image-of-editorial",
    "reference": "The-reference",
}
PAPER = {"title", "statement", "statement's image"}
RESULTS = {"verdict", "hidden case", "mistake", "hint"}
HELP = {"pitfalls", "pitfalls' image", "reference's output", "validator's message"}
SOLUTION = {"editorial", "editorial's image", "reference"}
SITTING = PAPER | {"notice"}


def all_routes():
    """Whether each route is for staff alone, by its method and path."""
    app = create_application(Settings(), {})
    while not isinstance(app, FastAPI):
        app = app._app
    return {
        f"{method} {route.path}": f"{method} {route.path}" in STAFF_ROUTES
        for route in iter_route_contexts(app.routes)
        for method in set(route.methods or ()) - {"HEAD"}
    }


def add_problem(author):
    problem = sum_problem(
        title="The-title",
        statement="The-statement ![](statement.png)",
        editorial="The-editorial ![](editorial.png)",
        reference=f"{A_PLUS_B}# The-reference\n",
        validator=VALIDATOR,
        mistakes=[{"name": "the-mistake", "source": WRONG, "hint": "The-hint"}],
        reveal="always",
        visibility="hidden",
    )
    problem["cases"][1]["name"] = "the-hidden-case"
    path = f"/admin/problems/{SLUG}"
    author.put(path, json=problem).raise_for_status()
    author.patch(path, json={"pitfalls": {"en": "The-pitfalls ![](pitfalls.png)"}}).raise_for_status()
    package = io.BytesIO(author.get(f"{path}/package").content)
    with zipfile.ZipFile(package, "a") as archive:
        for name in "statement", "pitfalls", "editorial":
            archive.writestr(
                f"{SLUG}/statement/{name}.png", b"\x89PNG\r\n\x1a\n" + f"Image-of-{name}".encode()
            )
    author.put(f"{path}/package", content=package.getvalue()).raise_for_status()


class Table:
    def __init__(self, server, exam, submission):
        self.server, self.exam, self.submission = server, exam, submission
        self.routes = all_routes()

    def ask(self, client, route, request, problem, exam):
        method, path = route.split()
        request = json.loads(json.dumps(request).replace(PROBLEM, problem).replace(EXAM, exam))
        path = re.sub(r"(?<=/exams/|/mocks/)\{slug\}", exam, path)
        values = {"slug": problem, "problem": problem, "id": self.submission} | request.pop("path", {})
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: str(values.get(name[1], 1)), path)
        response = client.request(method, self.server.url + path, **request)
        assert response.status_code < 500, (route, response.text)
        return response

    def check(self, phase, role, client, expected, *, skip=()):
        found = {}
        for route, is_for_staff in self.routes.items():
            for request in [{}] if is_for_staff else [] if route.endswith(skip) else ROUTES[route]:
                response = self.ask(client, route, request, SLUG, self.exam)
                found |= {secret: route for secret, text in SECRETS.items() if text in response.text}
                if is_for_staff:
                    assert response.status_code in (303, 401, 403), (phase, role, route)
                elif not expected and ("{slug}" in route or request):
                    exam = self.exam if role == "participant" else NO_EXAM
                    absent = self.ask(client, route, request, NO_SLUG, exam)
                    assert said(response, SLUG, self.exam) == said(absent, NO_SLUG, exam), (
                        phase,
                        role,
                        route,
                    )
                elif not expected:
                    assert SLUG not in response.text, (phase, role, route)
        leaked = {secret: route for secret, route in found.items() if secret not in expected}
        assert (leaked, expected - found.keys()) == ({}, set()), (phase, role)


def said(response, problem, exam):
    """An answer without the names that were asked for, and without what differs each time."""
    text = response.text.replace(problem, PROBLEM).replace(exam, EXAM)
    return response.status_code, re.sub(
        r"nonce[^>]*>|data-seconds-left=\S+|\d{4}-\d\d-\d\dT[\d:.]+", "", text
    )


def test_every_route_has_a_row():
    assert all_routes().keys() == ROUTES.keys() | STAFF_ROUTES.keys()
    assert [route for route in ROUTES if "/admin" in route] == []


@pytest.mark.matrix
def test_each_role_gets_exactly_what_the_phase_allows(embedded):
    server = embedded.serve()
    add_problem(server.admin)
    participant, slower = server.register(), server.register()
    others = {
        "anonymous": server.client(),
        "outsider": server.register(),
        "service": server.service_account(),
    }
    exam = add_exam(server, [SLUG], [participant, slower], opens_at=in_minutes(30), duration_min=600)
    table = Table(server, exam, submit(server.admin, SLUG, WRONG)["id"])

    def check(phase, expected, skip=()):
        table.check(phase, "participant", participant, expected, skip=skip)
        for role, client in others.items():
            table.check(phase, role, client, set())

    check("upcoming", set())
    change_exam(server, exam, opens_at=in_minutes(-60))
    server.admin.post(f"/admin/exams/{exam}/notices", json={"text": "The-notice"}).raise_for_status()
    check("ready", set(), skip=("/start",))
    participant.post(f"/exams/{exam}/start").raise_for_status()
    table.submission = submit(participant, SLUG, WRONG, exam=exam)["id"]
    check("running", SITTING | {"verdict"})
    for feedback, expected in ("samples", SITTING), ("full", SITTING | RESULTS | HELP | {"counterexample"}):
        change_exam(server, exam, feedback=feedback)
        table.check(feedback, "participant", participant, expected)
    change_exam(server, exam, feedback="score", closes_at=in_minutes(-1), late_min=60)
    check("late", SITTING | {"verdict"})
    give_extra_time(server, exam, slower, 60)
    change_exam(server, exam, late_min=0)
    check("waiting", SITTING | {"verdict"})
    give_extra_time(server, exam, slower, 0)
    check("over", set(SECRETS))
    table.check("over", "participant", slower, set(), skip=("/scoreboard",))

    resit = add_exam(server, [SLUG], [slower], opens_at=in_minutes(30))
    table.check("over, before a resit", "participant", participant, SITTING | RESULTS)
    change_exam(server, resit, opens_at=in_minutes(-60))
    close_exam(server, resit)
    server.admin.post(f"/admin/exams/{exam}/release").raise_for_status()
    table.check(
        "released", "anonymous", others["anonymous"], PAPER | SOLUTION | {"pitfalls", "pitfalls' image"}
    )
    table.check("released", "outsider", others["outsider"], PAPER | RESULTS | HELP | SOLUTION)
