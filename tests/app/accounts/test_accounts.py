import csv
import io

import pytest

from tests.support.installation import WRONG, at_once, get, refusal, unique
from tests.support.server import A_PLUS_B, PASSWORD, submit


def log_in(server, username, password=PASSWORD):
    return server.client().post("/tokens", json={"username": username, "password": password})


def is_signed_in(client):
    return {200: True, 401: False}[client.get("/users/me").status_code]


def test_logging_out_revokes_only_that_token(server):
    name = unique("小明")
    first = server.register(name)
    second = server.client(log_in(server, name).json()["token"])
    assert get(second, "/users/me").items() >= {"username": name, "is_admin": False}.items()
    assert first.delete("/tokens/current").status_code == 204
    assert (is_signed_in(first), is_signed_in(second)) == (False, True)


def test_one_of_several_spellings_of_a_name_gets_it(server):
    name = unique("Ada")

    def register(spelling):
        return lambda: server.client().post("/users", json={"username": spelling, "password": PASSWORD})

    answers = at_once(*map(register, (name, name.lower(), name.upper(), "Ａ" + name[1:])))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert log_in(server, name.swapcase()).status_code == 201
    assert register("ADMIN")().status_code == 409


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("username", ""),
        ("username", "a b"),
        ("username", "a\0"),
        ("username", "a" * 65),
        ("password", "brief"),
    ],
)
def test_unusable_name_or_password_is_refused(server, field, value):
    body = {"username": unique("user"), "password": PASSWORD, field: value}
    detail = refusal(server.client().post("/users", json=body), 422)
    assert detail.startswith(f"{field}: ")
    assert body["password"] not in detail


def test_failed_login_does_not_say_what_was_wrong(server):
    server.register(name := unique("user"))
    tries = ((name, "not the password"), (unique("nobody\0"), PASSWORD), ("admin", ""))
    assert {refusal(log_in(server, *each), 401) for each in tries} == {"Wrong username or password."}


def test_changing_the_password_ends_the_other_sessions(server):
    here = server.register(name := unique("user"))
    elsewhere = server.client(log_in(server, name).json()["token"])
    change = {"old_password": PASSWORD, "new_password": "another phrase"}
    assert here.put("/users/me/password", json=change | {"old_password": "wrong"}).status_code == 403
    assert here.put("/users/me/password", json=change).status_code == 204
    assert (is_signed_in(here), is_signed_in(elsewhere)) == (True, False)
    assert [log_in(server, name, password).status_code for password in change.values()] == [401, 201]


def test_admin_creates_resets_promotes_and_disables_a_user(server):
    name, admin = unique("user"), server.admin
    made = admin.post("/admin/users", json={"username": name}).json()["password"]
    assert admin.post("/admin/users", json={"username": name.upper()}).status_code == 409
    user = server.client(log_in(server, name, made).json()["token"])
    assert admin.post(f"/admin/users/{name}/password", json={"password": PASSWORD}).status_code == 200
    assert (is_signed_in(user), log_in(server, name, made).status_code) == (False, 401)

    user = server.client(log_in(server, name).json()["token"])
    assert admin.patch(f"/admin/users/{name}", json={"is_admin": True}).json()["is_admin"]
    assert name in [each["username"] for each in get(user, "/admin/users", limit=1000)["items"]]
    admin.patch(f"/admin/users/{name}", json={"disabled": True})
    assert not is_signed_in(user)
    assert "disabled" in refusal(log_in(server, name), 403)
    admin.patch(f"/admin/users/{name}", json={"disabled": False})
    assert log_in(server, name).status_code == 201
    assert admin.patch("/admin/users/admin", json={"disabled": True}).status_code == 409
    assert admin.patch("/admin/users/nobody", json={}).status_code == 404


def test_every_admin_route_refuses_users_and_strangers(server, user):
    paths = user.get(f"{server.url}/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths if "/admin/" in path for method in paths[path]]
    assert len(routes) > 10
    for client, status in ((user, 403), (server.client(), 401), (server.client("forged"), 401)):
        assert {client.request(method, server.url + path).status_code for method, path in routes} == {status}


def test_grade_sheet_has_everyones_best_score_before_the_cut_off(server):
    first, second = server.add_problem(), server.add_problem()
    active, idle = unique("学生"), "00" + str(int(unique("")[1:], 16))
    user = server.register(active)
    server.admin.post("/admin/users", json={"username": idle, "name": "=1+1"})
    for slug, source in ((first, "print(5)"), (first, WRONG), (second, A_PLUS_B)):
        submit(user, slug, source)
    late = submit(user, first, A_PLUS_B)

    def sheet(**params):
        content = server.admin.get("/admin/grades", params={"problem": [first, second]} | params).content
        assert content.startswith(b"\xef\xbb\xbf")
        return {row[0]: row[1:] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))}

    rows = sheet(before=late["created_at"])
    assert rows["username"] == ["name", first, second, "total"]
    assert rows[active] == ["", "50", "100", "150"]
    assert rows[f'="{idle}"'] == ["'=1+1", "0", "0", "0"]
    assert sheet()[active] == ["", "100", "100", "200"]
    assert "timezone" in refusal(server.admin.get("/admin/grades?before=2027-01-01T00:00"), 422)
