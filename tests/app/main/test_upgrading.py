"""Every release must open what an earlier one has stored."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa

from app.core.database import Database
from app.main.tables import metadata
from tests.support.classes import sheet_of
from tests.support.functions import SOFTMAX
from tests.support.installation import finished, get
from tests.support.quizzes import RIGHT
from tests.support.server import A_PLUS_B, PASSWORD, submit, sum_problem

TOKEN = "o1n6sVsMR6tXdGIik3sHVU4YgRCht4qBaImXB3Nv1wk"  # valid in that dump only
SEATED_TOKEN = (
    "NUKFzqP0QExVgxCGnidHPAIejgDODrEIXO-TI54bzhk"  # of the session that holds a seat in 0.3.0's lab
)

# The column of each table that the migrations since a release drop or rewrite. Every other value must stay.
REWRITTEN = {
    "0.1.0": {"pgqueuer": "payload"},
    "0.2.0": {
        "problem_previews": "*",  # a starting server makes these rows again
        "users": "class_name",
        "exams": "admits_until",
        "exam_classes": "class_name",
        "exam_seats": "has_sat",
    },
    "0.3.0": {},
}


def restore(installation, then="", release="0.1.0"):
    def dump(ending):
        return Path(__file__).with_name(f"release-{release}.{ending}").read_text("utf-8") + then

    installation.data_dir.mkdir()
    if installation.database_url:
        with psycopg.connect(installation.database_url) as connection:
            connection.execute(dump("postgres.sql"))
    else:
        with closing(sqlite3.connect(installation.data_dir / "emberjudge.sqlite3")) as connection:
            connection.executescript(dump("sql"))


def schema_of(database):
    """Unlike Alembic's comparison, it has defaults, primary keys, and the conditions of indexes."""
    inspector, found = sa.inspect(database.engine), {}
    for table in inspector.get_table_names():
        if table.startswith(("pgqueuer", "alembic")):
            continue
        found[table] = inspector.get_pk_constraint(table)["constrained_columns"]
        for each in inspector.get_columns(table):
            found[table, each["name"]] = str(each["type"]), each["nullable"], each["default"]
        for each in inspector.get_indexes(table):
            options = {name: str(value) for name, value in each.get("dialect_options", {}).items()}
            found[table, each["name"]] = each["column_names"], each["unique"], options
        for each in inspector.get_unique_constraints(table):
            found[table, "unique", *each["column_names"]] = True
        for each in inspector.get_foreign_keys(table):
            found[table, "refers", *each["constrained_columns"]] = each["referred_table"], each["options"]
    if database.file:
        with database.read() as connection:
            counting = "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%' ORDER BY name"
            found["ids are never reused"] = connection.scalars(sa.text(counting)).all()
    return found


def test_migrations_make_exactly_the_schema_of_the_models(installation, request):
    restore(installation)
    url = installation.database_url
    other = request.getfixturevalue("postgres").new_database() if url else installation.folder / "modelled"
    with (
        closing(Database(url or installation.data_dir / "emberjudge.sqlite3")) as migrated,
        closing(Database(other)) as modelled,
    ):
        migrated.migrate()
        metadata.create_all(modelled.engine)
        assert schema_of(migrated) == schema_of(modelled)


def rows_of(database):
    tables = sa.MetaData()
    tables.reflect(database.engine)
    with database.read() as connection:
        return {
            name: connection.execute(table.select()).mappings().all()
            for name, table in tables.tables.items()
            if name != "alembic_version"
        }


@pytest.mark.parametrize("release", REWRITTEN)
def test_migrations_keep_every_row(installation, release):
    restore(installation, release=release)
    with closing(
        Database(installation.database_url or installation.data_dir / "emberjudge.sqlite3")
    ) as database:
        before = rows_of(database)
        database.migrate()
        after = rows_of(database)
    assert len(before["submissions"]) >= 4
    for table, rows in before.items():
        if rows and (rewritten := REWRITTEN[release].get(table)) != "*":
            columns = [name for name in rows[0] if name != rewritten]
            old, new = ([[row[name] for name in columns] for row in each] for each in (rows, after[table]))
            assert sorted(old, key=repr) == sorted(new, key=repr), table


def test_installation_of_the_first_release_reads_back_and_goes_on(installation):
    restore(installation)
    server = installation.serve()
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
    assert mistaken["hint"] == {"text": "Add.", "mistake": "multiplies", "mistakes": ["multiplies"]}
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


def test_installation_of_the_second_release_reads_back_and_goes_on(installation):
    table = "public.users" if installation.database_url else "users"
    restore(
        installation, f"UPDATE {table} SET class_name = '二班' WHERE id = 2;", release="0.2.0"
    )  # moved on
    server = installation.serve(languages='["cpp"]')
    login = server.client().post("/tokens", json={"username": "小明", "password": PASSWORD})
    user = server.client(login.json()["token"])

    stored = [finished(user, each) for each in reversed(get(user, "/submissions")["items"])]
    assert [(each["problem"], each["language"], each["exam"], each["verdict"]) for each in stored] == [
        ("sum", "python", "midterm", "WA"),
        ("sum", "cpp", "midterm", "AC"),
        ("softmax", "python", None, "WA"),
        ("softmax", "python", None, "SK"),
    ]
    mistaken, late, called, cancelled = stored
    assert (mistaken["hint"]["text"], mistaken["late"], late["late"]) == ("Add.", False, True)
    assert (called["mistake"], bool(called["cases"][0]["difference"]["message"])) == ("wrong-axis", True)
    assert [case["verdict"] for case in cancelled["cases"]] == ["SK"] * 3

    exam = get(user, "/exams/midterm")
    assert (exam["phase"], exam["total"], exam["notices"][0]["text"]) == ("over", 30, "Good luck.")
    assert "小明,王小明,30,30" in server.admin.get("/admin/exams/midterm/grades").text
    assert get(server.admin, "/admin/exams/midterm").items() >= {"open_to_all": True, "admitted": 1}.items()
    assert get(user, "/users/me")["classes"] == ["二班"]
    assert "小明,王小明,30,75" in server.admin.get("/admin/classes/一班/grades").text
    assert server.client().get("/problems/sum").status_code == 404

    (draft,) = get(server.admin, "/admin/drafts")["items"]
    assert (draft["slug"], draft["title"]) == ("softmax", "Softer")
    assert server.admin.get(f"/admin/drafts/{draft['id']}/files/data/secret/new.in").text == "[[1], 0]"

    assert submit(user, "softmax", SOFTMAX).items() >= {"id": 5, "verdict": "AC"}.items()
    assert server.admin.post("/admin/exams/midterm/rejudge").json() == {"count": 2}
    assert [finished(user, each)["verdict"] for each in (mistaken, late)] == ["WA", "AC"]


def test_installation_of_the_third_release_reads_back_and_goes_on(installation):
    restore(installation, release="0.3.0")
    server = installation.serve()
    teacher, ming = (
        server.client(
            server.client().post("/tokens", json={"username": name, "password": PASSWORD}).json()["token"]
        )
        for name in ("teacher", "ming")
    )
    members = get(teacher, "/admin/classes/一班/members")["items"]
    assert [(each["username"], each["role"]) for each in members] == [
        ("teacher", "teacher"),
        ("assistant", "assistant"),
        ("ming", "pupil"),
    ]

    grades = {
        "hong": {
            "name": "张小红",
            "sum": "20",
            "basics": "20",
            "total": "40",
        },  # she has left the class since
        "ming": {"name": "王小明", "sum": "10", "basics": "60", "total": "70"},
    }
    assert sheet_of(teacher, "/admin/exams/midterm/grades") == grades
    marks = get(teacher, "/admin/exams/midterm/marks")["items"]
    assert {each["username"]: (each["points"], each["comment"], each["marked_by"]) for each in marks} == {
        "hong": (None, "Why a < 3?", "teacher"),
        "ming": (10, "只差一个符号。", "assistant"),
    }
    answered, mistaken = (finished(ming, each) for each in get(ming, "/submissions", exam="midterm")["items"])
    assert answered["answers"] == [*RIGHT[1:], RIGHT[0]]  # the first question has moved since
    assert mistaken["hint"] == {"text": "Add.", "mistake": "multiplies", "mistakes": ["multiplies"]}
    assert submit(ming, "sum", mistaken["source"])["mistake"] == "multiplies"
    assert teacher.post("/admin/exams/midterm/rejudge").json() == {"count": 4}
    for each in get(teacher, "/admin/submissions", exam="midterm")["items"]:
        finished(teacher, each)
    assert sheet_of(teacher, "/admin/exams/midterm/grades") == grades

    first = get(teacher, "/exams/cup/scoreboard")["items"][0]
    assert (first["username"], first["solved"], first["penalty"]) == ("ming", 1, 80)
    assert get(ming, "/exams/cup/scoreboard")["is_frozen"]

    (draft,) = get(teacher, "/admin/drafts")["items"]
    assert (draft["slug"], draft["title"]) == ("sum", "Sums")
    assert teacher.get(f"/admin/drafts/{draft['id']}/files/data/secret/new.in").text == "7 8\n"

    # The lab's exam closes in 2099, and its last submission was still queued.
    seated = server.client(SEATED_TOKEN)
    assert [finished(seated, each)["verdict"] for each in get(seated, "/submissions")["items"]] == [
        "AC",
        "WA",
    ]
    assert seated.get("/problems/sum").status_code == 403
    login = server.client().post("/tokens", json={"username": "gang", "password": PASSWORD})
    assert server.client(login.json()["token"]).get("/problems/secret").status_code == 403
    saved = get(teacher, "/admin/exams/lab")
    assert (saved["access_code"], saved["addresses"], saved["languages"]) == (
        "tiger",
        ["127.0.0.0/8"],
        ["python"],
    )
