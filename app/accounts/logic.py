"""Logging in, and the rows of users. `app.access.users` makes and changes accounts."""

import secrets
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import Any

import sqlalchemy as sa

from app.accounts.limits import FAILED_LOGINS, LOGINS, UserLimits
from app.accounts.memberships import class_names
from app.accounts.passwords import Password, is_right, make_password
from app.accounts.schemas import Account, AdminToken, Login, NewUser, PasswordChange, Session, User
from app.accounts.tables import IS_CURRENT, tokens, users
from app.accounts.tokens import USERS, TokenKind, digest, issue_token
from app.core.database import Database, now, upsert
from app.core.errors import Conflict, Forbidden, Invalid, NotFound, Unauthenticated
from judge.model.messages import msg

ADMIN_NAME = "admin"


def name_key(username: str) -> str:
    return unicodedata.normalize("NFKC", username.strip()).casefold().replace("\0", " ")


def ensure_admin(database: Database) -> User:
    """The user that the admin token stands for. It has no password, so nobody can log in as it."""
    with database.write() as connection:
        if not connection.scalar(sa.select(users.c.id).where(users.c.username_key == ADMIN_NAME)):
            insert_user(connection, NewUser(username=ADMIN_NAME, is_admin=True), None)
        return _user(connection, ADMIN_NAME)


def log_in(
    database: Database, limits: UserLimits, given: Login, address: str, kind: TokenKind = TokenKind.API
) -> Session:
    if row := _verified(database, limits, given.username, given.password, address):
        with database.write() as connection:
            # Read again under a lock: a reset meanwhile must not be followed by a token for the old password.
            current = connection.execute(
                users.select().where(users.c.id == row.id).with_for_update(key_share=True)
            ).first()
            if current and current.disabled:
                raise Forbidden(msg("account_disabled", "This account is disabled."))
            if current and current.password_hash == row.password_hash:
                if current.password_unused:
                    connection.execute(
                        users.update().where(users.c.id == row.id).values(password_unused=False)
                    )
                return Session(username=row.username, token=issue_token(connection, row.id, kind))
    raise Unauthenticated(msg("wrong_login", "Wrong username or password."))


def log_in_as_admin(
    database: Database, limits: UserLimits, admin: AdminToken, given: str, address: str, kind: TokenKind
) -> str:
    """A session's token in exchange for the admin token. A wrong one counts as a failed login."""
    failures = limits.settings.failed_login_rate, FAILED_LOGINS, address, ADMIN_NAME
    limits.rates.check(*failures)
    if not secrets.compare_digest(given.encode(errors="replace"), admin.secret.get_secret_value().encode()):
        limits.rates.spend(*failures)
        raise Forbidden(msg("wrong_admin_token", "That is not the admin token."))
    with database.write() as connection:
        return issue_token(connection, admin.user.id, kind, admin.sign(secrets.token_urlsafe(32)))


def log_out(database: Database, token: str) -> None:
    with database.write() as connection:
        connection.execute(tokens.delete().where(tokens.c.digest == digest(token)))


def change_password(
    database: Database, limits: UserLimits, user: User, token: str, change: PasswordChange, address: str
) -> None:
    """Ends every other session of this user."""
    if _verified(database, limits, user.username, change.old_password, address) is None:
        raise Forbidden(msg("wrong_old_password", "The old password is wrong."))
    password = make_password(change.new_password)
    with database.write() as connection:
        set_password(connection, user.id, password, own_token=token)


def set_password(connection: sa.Connection, user_id: int, password: Password, own_token: str = "") -> None:
    """Ends the user's sessions, except the one from which they change it themselves."""
    values = password.columns() | {"password_unused": not own_token}
    connection.execute(users.update().where(users.c.id == user_id).values(values))
    connection.execute(
        tokens.delete().where(tokens.c.user_id == user_id, tokens.c.digest != digest(own_token))
    )


def insert_user(
    connection: sa.Connection, user: NewUser, password: Password | None, **columns: object
) -> int | None:
    """Returns the new user's id, or None if the name is taken. It puts them in no class."""
    check_roles(user)
    insert = upsert(connection, users).values(
        **user.model_dump(exclude={"password", "class_name"}),
        **(password.columns() if password else {}),
        **columns,
        username_key=name_key(user.username),
        password_unused=bool(password) and not columns.get("self_registered"),
        disabled=False,
        created_at=now(),
    )
    id: int | None = connection.scalar(insert.on_conflict_do_nothing().returning(users.c.id))
    return id


def lock_user(connection: sa.Connection, username: str, *conditions: sa.ColumnElement[bool]) -> User:
    """A user who may be changed, locked until the commit."""
    user = _user(connection, username, USERS.where(*conditions).with_for_update(key_share=True, of=users))
    if user.username == ADMIN_NAME:
        raise Conflict(
            msg("admin_is_fixed", "The user admin stands for the admin token, and cannot be changed.")
        )
    return user


def delete(connection: sa.Connection, user: User) -> None:
    """Deletes a user to whom nothing but tokens refers any more."""
    connection.execute(tokens.delete().where(tokens.c.user_id == user.id))
    connection.execute(users.delete().where(users.c.id == user.id))


def find_user(connection: sa.Connection, username: str, *conditions: sa.ColumnElement[bool]) -> User:
    return _user(connection, username, USERS.where(*conditions))


def find_users(
    connection: sa.Connection,
    usernames: Iterable[str],
    *conditions: sa.ColumnElement[bool],
    lock: bool = False,
) -> dict[str, User]:
    """Those of these users that exist and meet the conditions, by `name_key`."""
    named = users.c.username_key.in_(set(map(name_key, usernames)))
    query = USERS.where(named, *conditions).order_by(users.c.id)
    rows = connection.execute(query.with_for_update(key_share=True, of=users) if lock else query)
    return {name_key(row.username): User(**row._mapping) for row in rows}


def matching_ids(
    connection: sa.Connection,
    search: str,
    *conditions: sa.ColumnElement[bool],
    in_usernames: bool = True,
    limit: int | None = None,
) -> list[int]:
    """The users whose username or name holds `search`, oldest first."""
    query, key = sa.select(users.c.id, users.c.username, users.c.name).where(*conditions), name_key(search)
    with connection.execute(query.order_by(users.c.id).limit(None if key else limit)) as rows:
        # Matched here, because the two databases fold the case of letters differently.
        found = (
            id
            for id, username, name in rows
            if key in name_key(f"{username} {name}" if in_usernames else name)
        )
        return list(islice(found, limit))


def accounts_of(
    connection: sa.Connection, ids: list[int], shown: sa.ColumnElement[bool] = IS_CURRENT
) -> list[Account]:
    """These users, oldest first, with the classes of the memberships that are `shown`."""
    names = class_names(connection, ids, shown)
    return [
        Account(**row._mapping, classes=names.get(row.id, []), class_name=names.get(row.id, [""])[-1])
        for row in connection.execute(USERS.where(users.c.id.in_(ids)).order_by(users.c.id))
    ]


def check_roles(user: User | NewUser) -> None:
    if user.is_admin and user.is_service:
        raise Invalid(msg("service_admin", "A service account cannot have admin rights."))


def _verified(
    database: Database, limits: UserLimits, username: str, password: str, address: str
) -> sa.Row[Any] | None:
    # Counted by name as well as by address, since a whole classroom may have one address.
    who = address, name_key(username)
    limits.rates.check(limits.settings.failed_login_rate, FAILED_LOGINS, *who)
    limits.rates.spend(limits.settings.login_rate, LOGINS, *who)
    with database.read() as connection:
        row = connection.execute(users.select().where(users.c.username_key == name_key(username))).first()
    if row and row.password_hash and is_right(row.password_hash, password):
        return row
    limits.rates.spend(limits.settings.failed_login_rate, FAILED_LOGINS, *who)
    return None


def _user(connection: sa.Connection, username: str, query: sa.Select[Any] = USERS) -> User:
    row = connection.execute(query.where(users.c.username_key == name_key(username))).first()
    if row is None:
        raise NotFound(msg("no_such_user", "There is no user {name!r}.", name=username))
    return User(**row._mapping)
