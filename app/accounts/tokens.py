"""Tokens. One for the API lasts until it is revoked, and a browser's session until it has lain unused."""

import hashlib
import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import HIGHEST_ROLE, tokens, users
from app.core.database import Database, now

_REMEMBERED_FOR = timedelta(days=30)
_NOTING_INTERVAL = timedelta(minutes=30)  # noting every use of a session would make each request a write

USERS = sa.select(HIGHEST_ROLE, *(users.c[field] for field in User.model_fields if field in users.c))
"""The fields of a `User`."""

_THIS = tokens.c.digest == sa.bindparam("wanted")
_HOLDER = (
    USERS.add_columns(tokens.c.created_at.label("issued_at"), tokens.c.used_at, tokens.c.remembered)
    .join_from(users, tokens)
    .where(_THIS, ~users.c.disabled)
)


class TokenKind(Enum):
    API = auto()
    SESSION = auto()
    REMEMBERED_SESSION = auto()


class Holder(NamedTuple):
    user: User
    is_watched: bool
    ask_again_at: datetime | None = None  # for a session, so that its use is noted


def issue_token(
    connection: sa.Connection, user_id: int, kind: TokenKind = TokenKind.API, token: str = ""
) -> str:
    token = token or secrets.token_urlsafe(32)
    forgotten = tokens.c.used_at < now() - _REMEMBERED_FOR
    connection.execute(tokens.delete().where(tokens.c.user_id == user_id, forgotten))
    connection.execute(
        tokens.insert().values(
            digest=digest(token),
            user_id=user_id,
            created_at=now(),
            used_at=None if kind is TokenKind.API else now(),
            remembered=kind is not TokenKind.SESSION,
        )
    )
    return token


def holder_query(is_watched: sa.ColumnElement[bool]) -> sa.Select[Any]:
    """The query for `use_token`. It also tells whether the user meets a condition."""
    return _HOLDER.add_columns(is_watched.label("is_watched"))


def use_token(
    database: Database, query: sa.Select[Any], token: str, is_cookie: bool, idle_s: int
) -> Holder | None:
    """Finds whose token this is, and keeps its session going. Any token in a cookie becomes a session."""
    wanted = {"wanted": digest(token)}
    with database.read() as connection:
        row = connection.execute(query, wanted).first()
    if row is None:
        return None
    user = User(**row._mapping)
    if row.used_at is None and not is_cookie:
        return Holder(user, row.is_watched)
    lifetime = _REMEMBERED_FOR if row.remembered else timedelta(seconds=idle_s)
    used_at, interval = row.used_at or row.issued_at, min(_NOTING_INTERVAL, lifetime / 10)
    if now() > used_at + lifetime:
        return None
    if now() > used_at + interval:
        used_at = now()
        with suppress(sa.exc.OperationalError), database.write() as connection:  # a full disk stops no reader
            connection.execute(tokens.update().where(_THIS).values(used_at=used_at), wanted)
    return Holder(user, row.is_watched, used_at + interval)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
