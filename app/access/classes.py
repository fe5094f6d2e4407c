"""Makes, archives and lists classes, and changes their members."""

import sqlalchemy as sa

from app.accounts.logic import find_user
from app.accounts.memberships import (
    find_class,
    join,
    leave,
    live_classes,
    members_of,
    own_classes,
    pupils_in,
    require_open,
    staffed_classes,
)
from app.accounts.schemas import ClassChange, Member, SchoolClass, User
from app.accounts.tables import AS_PUPIL, IS_CURRENT, IS_GRADED, Role, classes, memberships, users
from app.core.database import Database, now
from app.core.errors import Conflict, Forbidden, Invalid
from app.seats.drawing import redraw_users, seating
from app.seats.tables import exam_classes
from judge.model.messages import msg

_MEMBERS = (
    sa.select(memberships.c.class_id, users.c.id, users.c.username, users.c.name, memberships.c.role)
    .join_from(memberships, users)
    .where(IS_CURRENT)
    .order_by(users.c.username_key)
)


def list_classes(database: Database, viewer: User) -> list[SchoolClass]:
    with database.read() as connection:
        return _describe(connection, viewer)


def live_class_names(database: Database, viewer: User, least: Role = Role.ASSISTANT) -> list[str]:
    with database.read() as connection:
        return list(live_classes(connection, viewer, least))


def get_class(database: Database, viewer: User, name: str) -> SchoolClass:
    with database.read() as connection:
        return _described(connection, viewer, find_class(connection, viewer, name).name)


def put_class(database: Database, viewer: User, name: str, change: ClassChange) -> tuple[SchoolClass, bool]:
    """Changes a class, and says whether it is new. Only an admin makes one."""
    with seating(database) as connection:
        is_new = viewer.is_admin and not _exists(connection, name)
        if is_new:
            connection.execute(classes.insert().values(name=name))
        return _change(connection, viewer, name, change), is_new


def change_class(database: Database, viewer: User, name: str, change: ClassChange) -> SchoolClass:
    with seating(database) as connection:
        return _change(connection, viewer, name, change)


def delete_class(database: Database, viewer: User, name: str) -> None:
    with seating(database) as connection:
        id = find_class(connection, viewer, name, Role.TEACHER).id
        if connection.scalar(sa.exists().where(exam_classes.c.class_id == id).select()):
            raise Conflict(msg("class_has_exams", "This class has exams. Archive it, or delete those first."))
        members = connection.scalars(members_of([id])).all()
        connection.execute(classes.delete().filter_by(id=id))
        redraw_users(connection, members)


def list_members(database: Database, viewer: User, name: str) -> list[Member]:
    """The teachers come first, and the pupils last."""
    with database.read() as connection:
        this = memberships.c.class_id == find_class(connection, viewer, name).id
        found = [Member(**row._mapping) for row in connection.execute(_MEMBERS.where(this))]
    return sorted(found, key=lambda member: -list(Role).index(member.role))


def put_member(database: Database, viewer: User, name: str, username: str, role: Role) -> tuple[Member, bool]:
    """Gives a user a role in a class, and says whether they are new to it."""
    with seating(database) as connection:
        found, user = find_class(connection, viewer, name, Role.TEACHER), find_user(connection, username)
        if user.is_service:
            raise Invalid(msg("member_is_service", "A service account cannot be in a class."))
        is_new = user.id not in connection.scalars(members_of([found.id]))
        enrols = role is Role.PUPIL and user.id not in connection.scalars(pupils_in([found.id]))
        if role is Role.PUPIL:
            require_open(found)
        join(connection, found.id, [user.id], role)
        theirs = {"class_id": found.id, "user_id": user.id}
        connection.execute(memberships.update().filter_by(**theirs).values(role=role.value))
        # A teacher reads their pupils' practice. Asked now, since the user may have taught only this class.
        if enrols and not viewer.is_admin and find_user(connection, username).may_teach:
            raise Forbidden(msg("member_is_teacher", "Only an admin may enrol a teacher as a pupil."))
        connection.execute(users.update().filter_by(id=user.id).values(self_registered=False))
        _require_a_teacher(connection, viewer, found.id)
        redraw_users(connection, [user.id])
    return Member(username=user.username, name=user.name, role=role), is_new


def remove_member(database: Database, viewer: User, name: str, username: str) -> None:
    """A pupil keeps their seats in the exams that have opened, and so their row on the class's sheet."""
    with seating(database) as connection:
        id = find_class(connection, viewer, name, Role.TEACHER).id
        user = find_user(connection, username, users.c.id.in_(members_of([id])))
        leave(connection, [id], [user.id])
        _require_a_teacher(connection, viewer, id)
        redraw_users(connection, [user.id])


def _change(connection: sa.Connection, viewer: User, name: str, change: ClassChange) -> SchoolClass:
    found = find_class(connection, viewer, name, Role.TEACHER)
    this, name = classes.update().filter_by(id=found.id), change.name or found.name
    if name != found.name:
        if not viewer.is_admin:  # an admin's roster goes by names, and would fill the renamed class
            raise Forbidden(msg("admin_required", "Only an admin may do this."))
        if _exists(connection, name):
            raise Conflict(msg("class_name_taken", "There is already a class {name}.", name=name))
        connection.execute(this.values(name=name))
    if change.archived not in (None, found.is_archived):
        connection.execute(this.values(archived_at=now() if change.archived else None))
    return _described(connection, viewer, name)


def _exists(connection: sa.Connection, name: str) -> bool:
    return bool(connection.scalar(sa.select(classes.c.id).filter_by(name=name)))


def _require_a_teacher(connection: sa.Connection, viewer: User, class_id: int) -> None:
    teachers = members_of([class_id]).where(memberships.c.role == Role.TEACHER.value)
    if not (viewer.is_admin or connection.scalar(teachers)):
        raise Conflict(msg("class_last_teacher", "You are this class's last teacher. Add another first."))


def _described(connection: sa.Connection, viewer: User, name: str) -> SchoolClass:
    return next(each for each in _describe(connection, viewer) if each.name == name)


def _describe(connection: sa.Connection, viewer: User) -> list[SchoolClass]:
    own = memberships.c.class_id.in_(staffed_classes(viewer))
    counting = sa.select(memberships.c.class_id, sa.func.count()).join(users).group_by(memberships.c.class_id)
    pupils = dict(connection.execute(counting.where(own, IS_CURRENT, AS_PUPIL, IS_GRADED)).tuples().all())
    teachers, roles = dict[int, list[str]](), dict[int, Role]()
    for class_id, user_id, username, name, role in connection.execute(_MEMBERS.where(own, ~AS_PUPIL)):
        if role == Role.TEACHER:
            teachers.setdefault(class_id, []).append(name or username)
        if user_id == viewer.id:
            roles[class_id] = role
    return [
        SchoolClass(
            name=name,
            archived=archived,
            role=roles.get(id),
            pupils=pupils.get(id, 0),
            teachers=teachers.get(id, []),
        )
        for id, name, archived, _ in own_classes(connection, viewer).values()
    ]
