"""Classes for tests, each with a teacher of its own."""

import csv
import io
from dataclasses import dataclass

import httpx2

from tests.support.exams import name_of, plan
from tests.support.installation import unique
from tests.support.server import PASSWORD, Server, sum_problem


@dataclass
class Class:
    server: Server
    name: str
    teacher: httpx2.Client

    @classmethod
    def make(cls, server, name=None):
        made = cls(server, name or unique("class"), server.register())
        assert server.admin.put(made.path, json={}).status_code == 201
        server.admin.put(
            f"{made.path}/members/{name_of(made.teacher)}", json={"role": "teacher"}
        ).raise_for_status()
        return made

    @property
    def path(self):
        return f"/admin/classes/{self.name}"

    def add(self, client=None, role="pupil"):
        client = client or self.server.register()
        self.teacher.put(f"{self.path}/members/{name_of(client)}", json={"role": role}).raise_for_status()
        return client

    def enrol(self, username=None, name=""):
        """A pupil whose account this class's roster makes."""
        login = {"username": username or unique("s"), "password": PASSWORD}
        self.send_roster(f"username,name,password\n{login['username']},{name},{PASSWORD}\n")
        return self.server.client(self.server.client().post("/tokens", json=login).json()["token"])

    def send_roster(self, text, **params):
        params = {"class_name": self.name} | params
        return self.teacher.post("/admin/users/roster", content=text, params=params).raise_for_status().json()

    def add_problem(self, slug=None, **changes):
        slug = slug or unique("problem")
        response = self.teacher.put(f"/admin/problems/{slug}", json=sum_problem(**changes))
        assert response.is_success, response.text
        return slug

    def add_exam(self, problems, **changes):
        slug = unique("exam")
        response = self.teacher.put(
            f"/admin/exams/{slug}", json=plan(problems, classes=[self.name], **changes)
        )
        assert response.status_code == 201, response.text
        return slug

    def sheet(self):
        return sheet_of(self.teacher, f"{self.path}/grades")


def sheet_of(client, path, **params):
    """A sheet's rows, by their first cell."""
    response = client.get(path, params=params)
    assert response.status_code == 200, response.text
    rows = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    return {row.pop(rows.fieldnames[0]): row for row in rows}
