"""Makes and changes accounts, and keeps their classes and their seats in step."""

import secrets
from collections.abc import Collection

import sqlalchemy as sa

from app.access.tables import editors
from app.accounts import logic
from app.accounts.limits import REGISTRATIONS, UserLimits
from app.accounts.memberships import (
    find_class,
    join,
    knows,
    leave,
    live_classes,
    open_class,
    pupils_in,
    shown_to,
    staffed_classes,
)
from app.accounts.passwords import Password, make_password, recall_password, receipt_prefix
from app.accounts.schemas import Account, Credentials, NewUser, Registration, Session, User, UserChange
from app.accounts.tables import AS_PUPIL, IS_CURRENT, IS_GRADED, Role, memberships, tokens, users
from app.accounts.tokens import TokenKind, issue_token
from app.core.database import Database
from app.core.errors import Conflict, Forbidden, Invalid
from app.core.schemas import Page
from app.seats.drawing import redraw_users, seating
from app.seats.tables import exam_classes, seats
from judge.model.messages import msg


def manages(viewer: User) -> sa.ColumnElement[bool]:
    """Whether the viewer may change a row of `users`, or reset its password.

    A teacher may only if they made the account, and if logging in with it would show nothing of another's.
    """
    if viewer.is_admin or not viewer.may_teach:
        return sa.true() if viewer.is_admin else sa.false()
    has_sat_there = sa.exists().where(
        exam_classes.c.class_id == memberships.c.class_id,
        exam_classes.c.exam_id == seats.c.exam_id,
        seats.c.user_id == memberships.c.user_id,
    )
    is_anothers = memberships.c.class_id.not_in(staffed_classes(viewer, Role.TEACHER))
    opens_more = (IS_CURRENT & ~AS_PUPIL) | (
        is_anothers & (IS_CURRENT | has_sat_there.correlate(memberships))
    )
    return sa.and_(
        users.c.made_by == viewer.id,
        IS_GRADED,
        ~sa.exists().where(memberships.c.user_id == users.c.id, opens_more).correlate(users),
        ~sa.exists().where(editors.c.user_id == users.c.id).correlate(users),
    )


def managed_among(connection: sa.Connection, viewer: User, ids: Collection[int]) -> set[int]:
    return set(connection.scalars(sa.select(users.c.id).where(users.c.id.in_(ids), manages(viewer))))


def lock_managed(connection: sa.Connection, viewer: User, username: str) -> User:
    user = logic.lock_user(connection, username, knows(viewer) | manages(viewer))
    if not managed_among(connection, viewer, [user.id]):
        raise Forbidden(
            msg(
                "account_not_managed",
                "Only an admin may change {name}. A teacher changes only the accounts that they made, "
                "and that are in nobody else's class.",
                name=user.username,
            )
        )
    return user


def list_users(
    database: Database, viewer: User, cursor: int | None, limit: int, search: str = "", class_name: str = ""
) -> Page[Account]:
    """Lists the users whose username or name holds `search`, oldest first."""
    with database.read() as connection:
        conditions = [users.c.id > (cursor or 0), knows(viewer), in_class(connection, viewer, class_name)]
        ids = logic.matching_ids(connection, search, *conditions, limit=limit + 1)
        return Page[Account].of(
            logic.accounts_of(connection, ids, shown_to(viewer)), limit, lambda user: user.id
        )


def in_class(connection: sa.Connection, viewer: User, class_name: str) -> sa.ColumnElement[bool]:
    """Narrows `users` to the pupils of one of the viewer's classes. An empty name narrows nothing."""
    return (
        users.c.id.in_(pupils_in([find_class(connection, viewer, class_name).id]))
        if class_name
        else sa.true()
    )


def register(
    database: Database, limits: UserLimits, given: Registration, address: str, kind: TokenKind = TokenKind.API
) -> Session:
    if not limits.settings.open_registration:
        raise Forbidden(
            msg("registration_closed", "Registration is closed. Ask your teacher for an account.")
        )
    limits.rates.spend(limits.settings.registration_rate, REGISTRATIONS, address)
    password = make_password(given.password)
    with seating(database) as connection:
        id = _insert(connection, NewUser(username=given.username), password, self_registered=True)
        redraw_users(connection, [id])
        return Session(username=given.username, token=issue_token(connection, id, kind))


def create_user(database: Database, viewer: User, wanted: NewUser, key: str | None) -> Credentials:
    _require_admin_for_roles(viewer, wanted)
    password = make_password(wanted.password, key)
    with seating(database) as connection:
        class_name = wanted.class_name or default_class(connection, viewer)
        id = _insert(connection, wanted, password, made_by=viewer.owner_id)
        if class_name:
            join(connection, open_class(connection, viewer, class_name), [id], Role.PUPIL)
        redraw_users(connection, [id])
    return Credentials(
        username=wanted.username, name=wanted.name, class_name=class_name, password=password.made
    )


def default_class(connection: sa.Connection, viewer: User) -> str:
    """Where a new pupil goes if no class is named: nowhere for an admin, or into a teacher's only class."""
    if viewer.is_admin:
        return ""
    if len(taught := list(live_classes(connection, viewer))) != 1:
        raise Invalid(msg("class_required", "Choose one of your classes for the new pupils."))
    return taught[0]


def apply_change(connection: sa.Connection, viewer: User, user: User, change: UserChange) -> Account:
    """Changes a user whom the viewer manages, in a `seating` transaction."""
    _require_admin_for_roles(viewer, change)
    values = change.model_dump(exclude_none=True, exclude={"class_name"})
    if change.name or change.class_name:  # a teacher who enters these knows whose account it is
        values["self_registered"] = False
    logic.check_roles(user.model_copy(update=values))
    if values:
        connection.execute(users.update().where(users.c.id == user.id).values(values))
    if change.class_name is not None:
        new = [open_class(connection, viewer, change.class_name)] if change.class_name else []
        leave(connection, set(live_classes(connection, viewer).values()).difference(new), [user.id], AS_PUPIL)
        for class_id in new:
            join(connection, class_id, [user.id], Role.PUPIL)
    if change.disabled:
        connection.execute(tokens.delete().where(tokens.c.user_id == user.id))
    redraw_users(connection, [user.id])
    return logic.accounts_of(connection, [user.id], shown_to(viewer))[0]


def free_username(connection: sa.Connection, user: User) -> None:
    """Renames and disables an account, which keeps its submissions."""
    username = f"{user.username[:50]}.old-{secrets.token_hex(3)}"
    values = {"username": username, "username_key": logic.name_key(username), "disabled": True}
    connection.execute(users.update().where(users.c.id == user.id).values(values))
    connection.execute(tokens.delete().where(tokens.c.user_id == user.id))


def reset_password(
    database: Database, viewer: User, username: str, given: str | None, key: str | None
) -> Credentials:
    password = make_password(given, key)
    with database.write() as connection:
        user = lock_managed(connection, viewer, username)
        logic.set_password(connection, user.id, password)
        return _credentials(connection, viewer, {user.id: password.made})[0]


def reissue_unused_passwords(
    database: Database, viewer: User, class_name: str, key: str | None
) -> list[Credentials]:
    """Gives a new password to each pupil of a class who has never logged in with theirs."""
    with database.read() as connection:
        chosen = in_class(connection, viewer, class_name) if class_name else ~_is_in_a_class()
        waiting = _has_unused_password(viewer) & chosen
        ids = connection.scalars(sa.select(users.c.id).where(waiting).order_by(users.c.id)).all()
    passwords = {id: make_password(None, key) for id in ids}
    with database.write() as connection:
        # Whoever has logged in meanwhile keeps their password.
        change = users.update().where(waiting)
        made = {
            id: password.made
            for id, password in passwords.items()
            if connection.execute(change.where(users.c.id == id).values(password.columns())).rowcount
        }
        return _credentials(connection, viewer, made)


def count_unused_passwords(connection: sa.Connection, viewer: User) -> dict[str, int]:
    """How many passwords a reissue would make in each class that has any. "" is no class."""
    names = {id: name for name, id in live_classes(connection, viewer).items()}
    waiting = sa.select(sa.func.count()).select_from(users).where(_has_unused_password(viewer))
    by_class = waiting.add_columns(memberships.c.class_id).join(memberships).where(IS_CURRENT, AS_PUPIL)
    counts = {
        names[id]: count for count, id in connection.execute(by_class.group_by("class_id")) if id in names
    }
    counts[""] = connection.execute(waiting.where(~_is_in_a_class())).scalar_one()
    return {name: counts[name] for name in sorted(counts) if counts[name]}


def recall_passwords(database: Database, viewer: User, key: str) -> list[Credentials]:
    """The accounts whose present password was set with this key."""
    query = sa.select(users.c.id, users.c.password_receipt)
    with database.read() as connection:
        rows = connection.execute(query.where(users.c.password_receipt.startswith(receipt_prefix(key))))
        return _credentials(connection, viewer, {id: recall_password(key, receipt) for id, receipt in rows})


def _has_unused_password(viewer: User) -> sa.ColumnElement[bool]:
    return IS_GRADED & users.c.password_unused & ~users.c.disabled & manages(viewer)


def _is_in_a_class() -> sa.ColumnElement[bool]:
    return users.c.id.in_(sa.select(memberships.c.user_id).where(IS_CURRENT).correlate(None))


def _credentials(connection: sa.Connection, viewer: User, made: dict[int, str | None]) -> list[Credentials]:
    accounts = logic.accounts_of(connection, list(made), shown_to(viewer))
    return [Credentials(**vars(each), password=made[each.id]) for each in accounts]


def _insert(connection: sa.Connection, user: NewUser, password: Password, **columns: object) -> int:
    if (id := logic.insert_user(connection, user, password, **columns)) is None:
        raise Conflict(msg("username_taken", "The username {name} is taken.", name=user.username))
    return id


def _require_admin_for_roles(viewer: User, wanted: NewUser | UserChange) -> None:
    if (wanted.is_admin or wanted.is_service) and not viewer.is_admin:
        raise Forbidden(msg("admin_required", "Only an admin may do this."))
