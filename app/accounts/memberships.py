"""Who is in which class, and which classes a member of staff may look into."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import AS_PUPIL, IS_CURRENT, Role, classes, memberships, users
from app.core.database import now, upsert
from app.core.errors import Conflict, Forbidden, NotFound, Refusal
from judge.model.messages import msg

Ids = Collection[int] | sa.Select[int]


class ClassRow(NamedTuple):
    id: int
    name: str
    is_archived: bool
    is_taught: bool  # by whoever asked, who otherwise only assists in it


def staffed_classes(viewer: User, least: Role = Role.ASSISTANT) -> sa.Select[int]:
    """The ids of the classes in which the viewer has at least this role. An admin has it in all."""
    if viewer.is_admin:
        return sa.select(classes.c.id).correlate(None)
    has_role = memberships.c.role == least.value if least is Role.TEACHER else ~AS_PUPIL
    own = memberships.c.user_id == viewer.id
    return sa.select(memberships.c.class_id).where(own, IS_CURRENT, has_role).correlate(None)


def members_of(class_ids: Ids) -> sa.Select[int]:
    wanted = memberships.c.class_id.in_(class_ids)
    return sa.select(memberships.c.user_id).where(wanted, IS_CURRENT).correlate(None)


def pupils_in(class_ids: Ids) -> sa.Select[int]:
    return members_of(class_ids).where(AS_PUPIL)


def knows(viewer: User) -> sa.ColumnElement[bool]:
    """Whether a row of `users` is someone whom this member of staff may see."""
    return sa.true() if viewer.is_admin else users.c.id.in_(members_of(staffed_classes(viewer)))


def has_known(viewer: User) -> sa.ColumnElement[bool]:
    """Like `knows`, but also true of those who have left the viewer's classes, and may have work there."""
    ever = sa.select(memberships.c.user_id).where(memberships.c.class_id.in_(staffed_classes(viewer)))
    return sa.true() if viewer.is_admin else users.c.id.in_(ever.correlate(None))


def own_classes(connection: sa.Connection, viewer: User) -> dict[str, ClassRow]:
    """The classes that the viewer teaches or assists in, by name."""
    is_taught = classes.c.id.in_(staffed_classes(viewer, Role.TEACHER))
    query = sa.select(classes.c.id, classes.c.name, classes.c.archived_at.is_not(None), is_taught)
    rows = connection.execute(query.where(classes.c.id.in_(staffed_classes(viewer))))
    return {row.name: ClassRow(*row) for row in sorted(rows, key=lambda row: row.name)}


def live_classes(connection: sa.Connection, viewer: User, least: Role = Role.TEACHER) -> dict[str, int]:
    """The ids, by name, of the viewer's classes that are not archived."""
    query = sa.select(classes.c.name, classes.c.id).where(classes.c.id.in_(staffed_classes(viewer, least)))
    return dict(sorted(connection.execute(query.where(classes.c.archived_at.is_(None))).tuples()))


def find_class(connection: sa.Connection, viewer: User, name: str, least: Role = Role.ASSISTANT) -> ClassRow:
    if (found := own_classes(connection, viewer).get(name.strip())) is None:
        raise NotFound(msg("no_such_class", "You have no class {name!r}.", name=name))
    if least is Role.TEACHER and not found.is_taught:
        raise not_its_teacher(name)
    return found


def open_class(connection: sa.Connection, viewer: User, name: str) -> int:
    """The id of a class that is to get members. For an admin, it is made if need be."""
    if viewer.is_admin:
        connection.execute(upsert(connection, classes).values(name=name).on_conflict_do_nothing())
    return require_open(find_class(connection, viewer, name, Role.TEACHER))


def require_open(found: ClassRow) -> int:
    if found.is_archived:
        raise Conflict(
            msg(
                "class_archived",
                "The class {name} is archived. Bring it back first, or rename it to free its name.",
                name=found.name,
            )
        )
    return found.id


def not_its_teacher(name: str) -> Refusal:
    return Forbidden(msg("class_not_taught", "You are not a teacher of the class {name}.", name=name))


def join(connection: sa.Connection, class_id: int, user_ids: Collection[int], role: Role) -> None:
    """Makes these users members. Those who are members already keep their role."""
    values = {"role": role.value, "joined_at": now(), "left_at": None}
    insert = upsert(connection, memberships).values(class_id=class_id, **values)
    again = insert.on_conflict_do_update(
        index_elements=["class_id", "user_id"], set_=values, where=~IS_CURRENT
    )
    if user_ids:
        connection.execute(again, [{"user_id": id} for id in user_ids])


def leave(connection: sa.Connection, class_ids: Ids, user_ids: Ids, *only: sa.ColumnElement[bool]) -> None:
    these = memberships.c.class_id.in_(class_ids), memberships.c.user_id.in_(user_ids)
    connection.execute(memberships.update().where(*these, IS_CURRENT, *only).values(left_at=now()))


def class_names(
    connection: sa.Connection, user_ids: Ids, *conditions: sa.ColumnElement[bool]
) -> dict[int, list[str]]:
    """The classes of each of these pupils, in the order of joining. The conditions are on memberships."""
    query = sa.select(memberships.c.user_id, classes.c.name).join_from(memberships, classes)
    query = query.where(memberships.c.user_id.in_(user_ids), AS_PUPIL, *conditions)
    found: dict[int, list[str]] = {}
    for user_id, name in connection.execute(query.order_by(memberships.c.joined_at, classes.c.id)):
        found.setdefault(user_id, []).append(name)
    return found


def shown_to(viewer: User) -> sa.ColumnElement[bool]:
    """Whether a membership is a current one, of a class that this member of staff may know of."""
    return IS_CURRENT & memberships.c.class_id.in_(staffed_classes(viewer))
