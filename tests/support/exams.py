"""Exams for tests. They move an exam's times, and never wait for the clock."""

from datetime import UTC, datetime, timedelta

from tests.support.installation import unique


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
    """`sitters` are clients."""
    slug, named = unique("exam"), {} if sitters is None else {"participants": list(map(name_of, sitters))}
    response = server.admin.put(f"/admin/exams/{slug}", json=plan(problems, **named | changes))
    assert response.status_code == 201, response.text
    return slug


def change_exam(server, exam, **changes):
    response = server.admin.patch(f"/admin/exams/{exam}", json=changes)
    assert response.status_code == 200, response.text
    return response.json()


def close_exam(server, exam):
    change_exam(server, exam, closes_at=in_minutes(-1))


def give_extra_time(server, exam, client, minutes):
    path = f"/admin/exams/{exam}/participants/{name_of(client)}"
    server.admin.patch(path, json={"extra_min": minutes}).raise_for_status()
