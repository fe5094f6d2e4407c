"""Every release must open what an earlier one has stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.installation import finished, get
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem

DUMP = Path(__file__).with_name("release-0.1.0.sql")
TOKEN = "o1n6sVsMR6tXdGIik3sHVU4YgRCht4qBaImXB3Nv1wk"  # valid in that dump only


def restore(embedded, then=""):
    embedded.data_dir.mkdir()
    with closing(sqlite3.connect(embedded.data_dir / "emberjudge.sqlite3")) as connection:
        connection.executescript(DUMP.read_text("utf-8") + then)


def test_installation_of_the_first_release_reads_back_and_goes_on(embedded):
    restore(embedded)
    server = embedded.serve()
    user = server.client(TOKEN)

    accounts = get(server.admin, "/admin/users")["items"]
    assert [(each["username"], each["is_admin"], each["disabled"]) for each in accounts] == [
        ("admin", True, False),
        ("小明", False, False),
        ("teacher", True, False),
        ("gone", False, True),
    ]
    assert user.post("/tokens", json={"username": "teacher", "password": PASSWORD}).status_code == 201

    stored = [finished(user, each) for each in reversed(get(user, "/submissions")["items"])]
    assert [
        (each["problem_version"], each["verdict"], each["score"], len(each["cases"])) for each in stored
    ] == [
        (1, "AC", 100, 2),
        (1, "WA", 0, 2),
        (1, "CE", 0, 0),
        (2, "RE", 0, 3),
        (2, "TLE", 0, 3),
        (2, "WA", 50, 3),
        (2, "AC", 100, 3),  # it was still queued
    ]
    accepted, mistaken, uncompiled, crashed, *_ = stored
    assert accepted["source"] == A_PLUS_B
    assert mistaken["hint"] == {"text": "Add.", "mistake": "multiplies"}
    assert mistaken["cases"][0]["difference"] == {"line": 1, "token": 1, "expected": "3", "got": "2"}
    assert "SyntaxError" in uncompiled["message"]
    assert (crashed["cases"][0]["stdout"], crashed["cases"][0]["error"]["type"]) == (
        "\0\n",
        "ZeroDivisionError",
    )
    assert user.post(f"/submissions/{mistaken['id']}/counterexample").json()["input"] == "1 2\n"

    problem = get(user, "/problems/sum", lang="zh")
    expected = {"version": 2, "title": "求和", "tags": ["basics"], "solved": True, "editorial": "Add them."}
    assert problem.items() >= expected.items()
    assert (problem["stats"]["submissions"], problem["stats"]["accepted"]) == (7, 2)
    assert "小明,王小明,100,100" in server.admin.get("/admin/grades?problem=sum").text
    assert server.admin.get("/admin/problems/sum/package").content.startswith(b"PK")

    assert submit(user, "sum", mistaken["source"]).items() >= {"id": 8, "mistake": "multiplies"}.items()
    assert server.admin.post("/admin/problems/sum/rejudge").json() == {"count": 8}
    assert [finished(user, each)["verdict"] for each in stored] == [each["verdict"] for each in stored]


def test_edits_and_registrations_of_the_first_release_are_recognised(embedded):
    edit = """
        INSERT INTO problem_versions SELECT slug, 3, 0, 'edited', 'edited', created_at,
            json_set(body, '$.reveal', 'never') FROM problem_versions WHERE slug = 'sum' AND version = 2;
        UPDATE problems SET version = 3 WHERE slug = 'sum';
    """
    restore(embedded, edit)
    server = embedded.serve()
    refused = server.admin.put("/admin/problems/sum", json=sum_problem(reveal="solved", tags=["other"]))
    assert "on the server: when to reveal the solution." in refused.json()["detail"]
    accounts = get(server.admin, "/admin/users")["items"]
    assert [each["username"] for each in accounts if each["self_registered"]] == ["gone"]


def test_database_of_a_later_release_is_refused(embedded):
    restore(embedded, "UPDATE alembic_version SET version_num = 'later';")
    ran = embedded.run("serve", "--port", 0, "--slots", 0)
    assert (ran.returncode, "made by a newer emberjudge" in ran.stderr) == (2, True)
