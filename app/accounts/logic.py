"""Registering, logging in, and managing users."""

import secrets
import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import Any, NamedTuple

import argon2
import sqlalchemy as sa

from app.accounts.limits import FAILED_LOGINS, LOGINS, REGISTRATIONS, UserLimits
from app.accounts.memberships import record_membership
from app.accounts.schemas import (
    AdminToken,
    Credentials,
    Login,
    NewUser,
    PasswordChange,
    Registration,
    Session,
    User,
    UserChange,
)
from app.accounts.tables import IS_PUPIL, tokens, users
from app.accounts.tokens import TokenKind, digest, issue_token
from app.core.database import Database, now, upsert
from app.core.errors import Conflict, Forbidden, Invalid, NotFound, Unauthenticated
from app.core.schemas import Page
from app.core.threads import Threads
from judge.model.messages import Message, msg

ADMIN_NAME = "admin"

HASHING = Threads(2)
"""For whatever hashes a password, which takes 30 ms of a processor."""

_HASHER = argon2.PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_UNAMBIGUOUS = "abcdefghjkmnpqrstuvwxyz"
_USERS = sa.select(*(users.c[field] for field in User.model_fields))


class Password(NamedTuple):
    hash: str
    made: str | None  # the password itself, if it was made here and must be shown


def name_key(username: str) -> str:
    return unicodedata.normalize("NFKC", username.strip()).casefold().replace("\0", " ")


def ensure_admin(database: Database) -> User:
    """The user that the admin token stands for. It has no password, so nobody can log in as it."""
    with database.write() as connection:
        if not connection.scalar(sa.select(users.c.id).where(users.c.username_key == ADMIN_NAME)):
            insert_user(connection, NewUser(username=ADMIN_NAME, is_admin=True), None)
        return _user(connection, ADMIN_NAME)


def register(
    database: Database, limits: UserLimits, given: Registration, address: str, kind: TokenKind = TokenKind.API
) -> Session:
    if not limits.settings.open_registration:
        raise Forbidden(
            msg("registration_closed", "Registration is closed. Ask your teacher for an account.")
        )
    limits.rates.spend(limits.settings.registration_rate, REGISTRATIONS, address)
    password_hash = _HASHER.hash(given.password)
    with database.write() as connection:
        user_id = insert_user(
            connection, NewUser(username=given.username), password_hash, self_registered=True
        )
        if user_id is None:
            raise Conflict(_taken(given.username))
        return Session(username=given.username, token=issue_token(connection, user_id, kind))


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
    _set_password(database, user, make_password(change.new_password), own_token=token)


def reset_password(database: Database, username: str, password: str | None) -> Credentials:
    user = _editable(find_user(database, username))
    new = make_password(password)
    _set_password(database, user, new)
    return credentials(user, new)


def reissue_unused_passwords(database: Database, class_name: str) -> list[Credentials]:
    """Gives a new password to each pupil of a class who has never logged in with theirs."""
    waiting = IS_PUPIL & users.c.password_unused & ~users.c.disabled & (users.c.class_name == class_name)
    with database.read() as connection:
        pupils = [
            User(**row._mapping) for row in connection.execute(_USERS.where(waiting).order_by(users.c.id))
        ]
    passwords = [(pupil, make_password(None)) for pupil in pupils]
    with database.write() as connection:
        # Whoever has logged in meanwhile keeps their password.
        return [
            credentials(pupil, password)
            for pupil, password in passwords
            if connection.execute(
                users.update().where(users.c.id == pupil.id, waiting).values(password_hash=password.hash)
            ).rowcount
        ]


def make_password(given: str | None) -> Password:
    """Hashes the password that was given, or else a new one."""
    password = given or _new_password()
    return Password(_HASHER.hash(password), made=None if given else password)


def credentials(user: User | NewUser, password: Password) -> Credentials:
    return Credentials(
        username=user.username, name=user.name, class_name=user.class_name, password=password.made
    )


def create_user(database: Database, wanted: NewUser) -> Credentials:
    password = make_password(wanted.password)
    with database.write() as connection:
        if not insert_user(connection, wanted, password.hash):
            raise Conflict(_taken(wanted.username))
    return credentials(wanted, password)


def vacate(connection: sa.Connection, user: User) -> None:
    """Frees a username by renaming and disabling its account, which keeps its submissions."""
    username = f"{user.username[:50]}.old-{secrets.token_hex(3)}"
    renaming = users.update().values(username=username, username_key=name_key(username))
    connection.execute(renaming.where(users.c.id == user.id))
    apply_change(connection, user, UserChange(disabled=True))


def lock_user(connection: sa.Connection, username: str) -> User:
    """A user who may be changed, locked until the commit."""
    return _editable(_user(connection, username, _USERS.with_for_update(key_share=True)))


def apply_change(connection: sa.Connection, user: User, change: UserChange) -> User:
    values = change.model_dump(exclude_none=True)
    if change.name or change.class_name:  # a teacher who enters these knows whose account it is
        values["self_registered"] = False
    changed = user.model_copy(update=values)
    _check_roles(changed)
    if values:
        connection.execute(users.update().where(users.c.id == user.id).values(values))
        record_membership(connection, user.id)
    if change.disabled:
        connection.execute(tokens.delete().where(tokens.c.user_id == user.id))
    return changed


def delete(connection: sa.Connection, user: User) -> None:
    """Deletes a user to whom nothing but tokens refers any more."""
    connection.execute(tokens.delete().where(tokens.c.user_id == user.id))
    connection.execute(users.delete().where(users.c.id == user.id))


def find_user(database: Database, username: str) -> User:
    with database.read() as connection:
        return _user(connection, username)


def find_users(connection: sa.Connection, usernames: Iterable[str], *, lock: bool = False) -> dict[str, User]:
    """Those of these users that exist, by `name_key`."""
    query = _USERS.where(users.c.username_key.in_(set(map(name_key, usernames)))).order_by(users.c.id)
    rows = connection.execute(query.with_for_update(key_share=True) if lock else query)
    return {name_key(row.username): User(**row._mapping) for row in rows}


def list_users(
    database: Database, cursor: int | None, limit: int, search: str = "", class_name: str = ""
) -> Page[User]:
    """Lists the users whose username or name holds `search`, oldest first."""
    conditions = [users.c.id > (cursor or 0), *([users.c.class_name == class_name] if class_name else [])]
    found = matching_users(database, search, *conditions, limit=limit + 1)
    return Page[User].of(found, limit, lambda user: user.id)


def matching_users(
    database: Database, search: str, *conditions: sa.ColumnElement[bool], limit: int | None = None
) -> list[User]:
    query, key = _USERS.where(*conditions).order_by(users.c.id), name_key(search)
    with database.read() as connection, connection.execute(query if key else query.limit(limit)) as rows:
        # Matched here, because the two databases fold the case of letters differently.
        found = (User(**row._mapping) for row in rows if key in name_key(f"{row.username} {row.name}"))
        return list(islice(found, limit))


def list_classes(database: Database) -> dict[str, int]:
    """Each class that has pupils, with how many of them have never used their password. "" is no class."""
    unused = sa.func.count().filter(users.c.password_unused, ~users.c.disabled)
    query = sa.select(users.c.class_name, unused).where(IS_PUPIL).group_by(users.c.class_name)
    with database.read() as connection:
        return dict(sorted((name, count) for name, count in connection.execute(query)))


def _verified(
    database: Database, limits: UserLimits, username: str, password: str, address: str
) -> sa.Row[Any] | None:
    # Counted by name as well as by address, since a whole classroom may have one address.
    who = address, name_key(username)
    limits.rates.check(limits.settings.failed_login_rate, FAILED_LOGINS, *who)
    limits.rates.spend(limits.settings.login_rate, LOGINS, *who)
    with database.read() as connection:
        row = connection.execute(users.select().where(users.c.username_key == name_key(username))).first()
    try:
        if row and row.password_hash and _HASHER.verify(row.password_hash, password):
            return row
    except argon2.exceptions.VerifyMismatchError:
        pass
    limits.rates.spend(limits.settings.failed_login_rate, FAILED_LOGINS, *who)
    return None


def _set_password(database: Database, user: User, password: Password, own_token: str = "") -> None:
    """Ends the user's sessions, except the one from which they change it themselves."""
    values = {"password_hash": password.hash, "password_unused": not own_token}
    with database.write() as connection:
        connection.execute(users.update().where(users.c.id == user.id).values(values))
        connection.execute(
            tokens.delete().where(tokens.c.user_id == user.id, tokens.c.digest != digest(own_token))
        )


def _editable(user: User) -> User:
    if user.username == ADMIN_NAME:
        raise Conflict(
            msg("admin_is_fixed", "The user admin stands for the admin token, and cannot be changed.")
        )
    return user


def _check_roles(user: User | NewUser) -> None:
    if user.is_admin and user.is_service:
        raise Invalid(msg("service_admin", "A service account cannot have admin rights."))


def _taken(username: str) -> Message:
    return msg("username_taken", "The username {name} is taken.", name=username)


def _user(connection: sa.Connection, username: str, query: sa.Select[Any] = _USERS) -> User:
    row = connection.execute(query.where(users.c.username_key == name_key(username))).first()
    if row is None:
        raise NotFound(msg("no_such_user", "There is no user {name!r}.", name=username))
    return User(**row._mapping)


def insert_user(
    connection: sa.Connection, user: NewUser, password_hash: str | None, *, self_registered: bool = False
) -> int | None:
    """Returns the new user's id, or None if the name is taken."""
    _check_roles(user)
    insert = upsert(connection, users).values(
        **user.model_dump(exclude={"password"}),
        username_key=name_key(user.username),
        password_hash=password_hash,
        self_registered=self_registered,
        password_unused=bool(password_hash) and not self_registered,
        disabled=False,
        created_at=now(),
    )
    id: int | None = connection.scalar(insert.on_conflict_do_nothing().returning(users.c.id))
    if id and not self_registered:
        record_membership(connection, id)
    return id


def _new_password() -> str:
    """Easy to read from paper, and never taken for a number or a formula by a spreadsheet."""
    return "-".join("".join(secrets.choice(_UNAMBIGUOUS) for _ in range(4)) for _ in range(3))
