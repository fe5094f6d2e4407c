"""Exams for tests. They move an exam's times, and never wait for the clock."""

import csv
import io
from datetime import UTC, datetime, timedelta

from app.core.spreadsheets import as_cell
from tests.support.installation import get, unique


def in_minutes(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes)).isoformat()


def name_of(client):
    return client.get("/users/me").json()["username"]


def plan(problems, **changes):
    """An exam that opened an hour ago and closes in one. `problems` are slugs, or points by slug."""
    points = problems if isinstance(problems, dict) else dict.fromkeys(problems, 100)
    return {
        "title": "Midterm",
        "problems": [{"problem": slug, "points": each} for slug, each in points.items()],
        "opens_at": in_minutes(-60),
        "closes_at": in_minutes(60),
    } | changes


def add_exam(server, problems, sitters=None, **changes):
    """`sitters` are clients. With none, it is open to all."""
    slug = unique("exam")
    who = {"open_to_all": True} if sitters is None else {"participants": list(map(name_of, sitters))}
    response = server.admin.put(f"/admin/exams/{slug}", json=plan(problems, **who | changes))
    assert response.status_code == 201, response.text
    return slug


def change_exam(server, exam, **changes):
    response = server.admin.patch(f"/admin/exams/{exam}?confirm=true", json=changes)
    assert response.status_code == 200, response.text
    return response.json()


def close_exam(server, exam):
    change_exam(server, exam, closes_at=in_minutes(-1))


def give_extra_time(server, exam, client, minutes):
    path = f"/admin/exams/{exam}/participants/{name_of(client)}"
    server.admin.patch(path, json={"extra_min": minutes}).raise_for_status()


def put_in_class(server, client, class_name):
    path = f"/admin/users/{name_of(client)}"
    server.admin.patch(path, json={"class_name": class_name}).raise_for_status()


def totals(server, exam):
    """Each pupil's total, on which the grade sheet and the scoreboard agree."""
    sheet = server.admin.get(f"/admin/exams/{exam}/grades").raise_for_status().content.decode("utf-8-sig")
    graded = {row["username"]: float(row["total"]) for row in csv.DictReader(io.StringIO(sheet))}
    board = get(server.admin, f"/exams/{exam}/scoreboard")["items"]
    ranked = {as_cell(each["username"]): each["total"] for each in board}
    assert graded == ranked, graded.items() ^ ranked.items()
    return graded
