"""Every route, against the staff of two classes that share a pupil.

All that one class has is marked with texts of its own. The other's staff call each route on it: they must be
refused, learn none of those texts, and change nothing. Then its own staff make the same requests.
"""

import io
import json
import re
import zipfile

from tests.app.access import routes
from tests.app.access.staff_routes import ADMIN, ASSISTANT, CLASS, EXAM, PROBLEM, PUPIL, STAFF_ROUTES, TEACHER
from tests.app.access.test_table import SECRETS, SLUG, add_problem
from tests.support.classes import Class
from tests.support.installation import get
from tests.support.programs_alike import program
from tests.support.quizzes import quiz
from tests.support.server import submit, wait_until

OF_THE_CLASS = ["The-class", "The-exam", "The-pupil", "The-source", "The-comment", "The-draft", "The-key"]
ALL_SECRETS = [*OF_THE_CLASS, *(text for name, text in SECRETS.items() if name != "verdict")]


class Target:
    """The class whose things every request names."""

    def __init__(self, server, shared):
        self.server, self.room = server, Class.make(server, "The-class")
        teacher = self.room.teacher
        self.assistant = self.room.add(role="assistant")
        pupil = self.room.enrol("only-here", "The-pupil")
        self.room.add(shared)
        add_problem(teacher)
        teacher.put("/admin/problems/the-quiz", json=quiz()).raise_for_status()
        self.exam = self.room.add_exam([SLUG, "the-quiz"], title="The-exam")
        source = f"{routes.WRONG}# The-source\n{program(1)}"
        self.made = [submit(each, SLUG, source, exam=self.exam)["id"] for each in (pupil, shared)]
        api = f"/admin/exams/{self.exam}"
        self.pair = get(teacher, f"{api}/similarity")["items"][0]["submissions"]
        self.notice = teacher.post(f"{api}/notices", json={"text": "The-notice"}).json()["id"]
        teacher.put(f"{api}/marks/only-here/{SLUG}", json={"comment": "The-comment"}).raise_for_status()
        taught = {"name": "taught", "source": "print(-1)", "hint": "The-hint"}
        self.job = teacher.post(f"/admin/problems/{SLUG}/mistakes", json=taught).json()["id"]
        wait_until(lambda: get(teacher, f"/admin/jobs/{self.job}")["status"] == "done")
        self.draft = teacher.post("/admin/drafts", json={"problem": SLUG}).json()["id"]
        teacher.put(f"/admin/drafts/{self.draft}/files/The-draft.txt", content="x").raise_for_status()
        files = get(teacher, f"/admin/drafts/{self.draft}")["files"]
        self.case = next(
            found[1] for each in files if (found := re.search(r"data/(secret/[^']+)\.in\b", str(each)))
        )
        self.package = teacher.get(f"/admin/problems/{SLUG}/package").content

    def ask(self, client, route, request):
        method, path = route.split()
        text = json.dumps(request)
        for name, value in (PROBLEM, SLUG), (CLASS, self.room.name), (EXAM, self.exam), (PUPIL, "only-here"):
            text = text.replace(name, value)
        request = json.loads(text)
        request.pop("is_for_all", None)
        if request.get("content") == "<package>":
            request["content"] = self.package
        ids = {
            "/drafts/": self.draft,
            "/jobs/": self.job,
            "/notices/": self.notice,
            "/similarity/": self.pair[0],
        }
        values = {
            "slug": self.exam if re.search("/(exams|mocks)/", path) else SLUG,
            "id": next((id for part, id in ids.items() if part in path), self.made[1]),
            "other_id": self.pair[1],
            "problem": SLUG,
            "case": self.case,
            "name": self.room.name,
            "username": "only-here",
        } | request.pop("path", {})
        path = re.sub(r"\{(\w+)[^}]*\}", lambda name: str(values.get(name[1], 1)), path)
        response = client.request(method, self.server.url + path, **request)
        assert response.status_code < 500, (route, response.text)
        return response

    def state(self):
        """All that its teacher can read, without what differs each time."""
        reads = [(route, row[1]) for route, row in STAFF_ROUTES.items() if route.startswith("GET /api")]
        return {route: text_of(self.ask(self.room.teacher, route, request)) for route, request in reads}


def text_of(response):
    if not response.content.startswith(b"PK"):
        return response.text
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return str([(name, archive.read(name)) for name in archive.namelist()])


def names_it(route, request):
    text = json.dumps(request)
    return ("{" in route or PROBLEM in text or CLASS in text) and "is_for_all" not in request


def test_staff_get_what_is_their_own_and_nothing_of_anothers(installation):
    server = installation.serve()
    other = Class.make(server)
    shared, outsiders = other.enrol(), {"teacher": other.teacher, "assistant": other.add(role="assistant")}
    Class.make(server).add(server.register("colleague"), "teacher")
    server.register("helper")
    target = Target(server, shared)
    before = target.state()
    filters = {"exam": EXAM}, {"problem": PROBLEM}, {"user": PUPIL}, {}
    lists = [
        (f"GET {prefix}/admin/submissions", {"params": each})
        for each in filters
        for prefix in ("", "/api/v1")
    ]
    lists += [(route, {}) for route in STAFF_ROUTES if route.startswith("GET") and "{" not in route]
    learners = [(route, each) for route, requests in routes.ROUTES.items() for each in requests]

    for role, client in outsiders.items():
        for route, request in [*learners, *lists]:
            said = text_of(target.ask(client, route, request))
            assert [secret for secret in ALL_SECRETS if secret in said] == [], (role, route)
        for route, (_, request) in STAFF_ROUTES.items():
            response = target.ask(client, route, request)
            if names_it(route, request):
                assert response.status_code in (403, 404), (role, route, response.text)
            if route.endswith("/imports"):  # it sends the package, and gets a copy under another name
                assert role == "assistant" or response.json()["items"][0]["slug"] != SLUG
                server.admin.delete(
                    f"/admin/problems/{SLUG}-2/editors/{get(client, '/users/me')['username']}"
                )
            else:
                said = text_of(response).replace(f"{target.room.name!r}", "").replace("class The-class", "")
                assert [secret for secret in ALL_SECRETS if secret in said] == [], (role, route)
    for route, (least, request) in STAFF_ROUTES.items():
        for role, client in (ASSISTANT, target.assistant), (TEACHER, target.room.teacher):
            if role < least:
                assert target.ask(client, route, request).status_code == 403, (role, route)
    assert target.state() == before

    seen = ""
    clients = {ASSISTANT: target.assistant, TEACHER: target.room.teacher, ADMIN: server.admin}
    for route, (least, request) in STAFF_ROUTES.items():
        response = target.ask(clients[least], route, request)
        assert response.status_code not in (401, 403, 404), (route, response.text)
        seen += text_of(response)
    assert [secret for secret in ALL_SECRETS if secret not in seen] == ["40321987", '"found":true']
