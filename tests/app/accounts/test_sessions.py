"""A browser's session ends on the server once it has lain unused, and an API token never does."""

import re
import time
from contextlib import closing
from datetime import timedelta

import sqlalchemy as sa

from app.accounts.auth import SESSION_COOKIE
from app.accounts.tables import tokens
from app.core.database import Database
from tests.app.main.test_upgrading import TOKEN, restore
from tests.support.server import ADMIN_TOKEN, PASSWORD


def log_in(server, path="/login", **fields):
    browser = server.client()
    csrf = re.search(r'name="csrf" value="(\w+)"', browser.get(server.url + path).text)[1]
    assert browser.post(server.url + path, data=fields | {"csrf": csrf}).status_code == 303
    return browser


def statuses(*clients):
    return [client.get("/users/me").status_code for client in clients]


def database_of(installation):
    return closing(Database(installation.database_url or installation.data_dir / "emberjudge.sqlite3"))


def let_pass(installation, **span):
    with database_of(installation) as database, database.write() as connection:
        for row in connection.execute(tokens.select()).all():
            earlier = {
                name: moment - timedelta(**span)
                for name in ("created_at", "used_at")
                if (moment := getattr(row, name))
            }
            connection.execute(tokens.update().where(tokens.c.digest == row.digest).values(earlier))


def test_sessions_end_when_unused_and_only_then(installation):
    server = installation.serve(slots=0)
    program, login = server.register("pupil"), {"username": "pupil", "password": PASSWORD}
    active, left, remembered = (
        log_in(server, **login),
        log_in(server, **login),
        log_in(server, **login, remember=1),
    )
    admin = log_in(server, token=ADMIN_TOKEN)
    new = log_in(server, "/register", username="new", password=PASSWORD, again=PASSWORD)
    copied = server.client(left.cookies[SESSION_COOKIE])
    assert statuses(active, left, copied, admin, new) == [200] * 5

    for _ in range(3):
        let_pass(installation, hours=11)
        assert statuses(active) == [200]
    assert statuses(left, copied, admin, new) == [401] * 4
    for _ in range(2):
        let_pass(installation, days=28)
        assert statuses(remembered) == [200]
    let_pass(installation, days=30, minutes=1)
    assert statuses(remembered, program) == [401, 200]

    log_in(server, **login)
    with database_of(installation) as database, database.read() as connection:
        own = tokens.c.user_id == program.get("/users/me").json()["id"]
        assert connection.scalar(sa.select(sa.func.count()).where(own)) == 2


def test_cached_session_ends_too(embedded):
    server = embedded.serve(slots=0, session_idle_s=2)
    server.register("pupil")
    browser = log_in(server, username="pupil", password=PASSWORD)
    assert statuses(browser) == [200]
    time.sleep(2.1)  # any request would keep it going
    assert statuses(browser) == [401]


def test_earlier_releases_token_becomes_a_session_only_in_a_cookie(installation):
    restore(installation, "UPDATE tokens SET created_at = CURRENT_TIMESTAMP;")
    server = installation.serve(slots=0)
    program, browser = server.client(TOKEN), server.client()
    browser.cookies.set(SESSION_COOKIE, TOKEN)
    let_pass(installation, days=31)
    assert statuses(browser, program) == [401, 200]

    let_pass(installation, days=-2)
    assert statuses(browser) == [200]
    let_pass(installation, days=29)
    assert statuses(browser) == [200]
    let_pass(installation, days=31)
    assert statuses(browser, program) == [401, 401]
