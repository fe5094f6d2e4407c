"""Who may change a problem: admins, the teacher who made it, and those with whom it is shared."""

import sqlalchemy as sa
from pydantic import BaseModel

from app.access.rights import Right, rights_to
from app.access.tables import editors
from app.accounts.logic import find_user
from app.accounts.schemas import User
from app.accounts.tables import Role, users
from app.core.database import Database, now, upsert
from app.core.errors import Forbidden, Invalid
from app.problems.catalog import find_live, open_live
from judge.model.messages import msg


class Editor(BaseModel):
    username: str
    name: str
    is_author: bool


def may_edit(database: Database, viewer: User | None, slug: str) -> bool:
    with database.read() as connection:
        return rights_to(connection, viewer, [slug])[slug] is Right.EDIT


def require_editor(database: Database, viewer: User, *slugs: str) -> None:
    """A problem that the viewer cannot even open is not found."""
    if viewer.is_admin:
        return
    with database.read() as connection:
        for slug in slugs:
            find_live(connection, slug)
        for slug, right in rights_to(connection, viewer, slugs).items():
            if right is not Right.EDIT:
                open_live(connection, viewer, slug, now())
                raise Forbidden(
                    msg(
                        "problem_not_shared",
                        "{slug} is not your problem, and is not shared with you.",
                        slug=slug,
                    )
                )


def list_editors(database: Database, slug: str) -> list[Editor]:
    query = sa.select(users.c.username, users.c.name, editors.c.is_author).join_from(editors, users)
    query = query.where(editors.c.problem == slug).order_by(editors.c.is_author.desc(), users.c.username_key)
    with database.read() as connection:
        find_live(connection, slug)
        return [Editor(**row._mapping) for row in connection.execute(query)]


def share(database: Database, viewer: User, slug: str, username: str) -> None:
    with database.write() as connection:
        find_live(connection, slug)
        _require_author(connection, viewer, slug)
        colleague = find_user(connection, username)
        if colleague.role is not Role.TEACHER:
            raise Invalid(
                msg("editor_not_teacher", "{name} is not a teacher of any class.", name=colleague.username)
            )
        new = upsert(connection, editors).values(problem=slug, user_id=colleague.id, is_author=False)
        connection.execute(new.on_conflict_do_nothing())


def unshare(database: Database, viewer: User, slug: str, username: str) -> None:
    """The colleague's exams that have the problem keep it."""
    with database.write() as connection:
        find_live(connection, slug)
        colleague = find_user(connection, username)
        if colleague.id != viewer.id:
            _require_author(connection, viewer, slug)
        connection.execute(editors.delete().filter_by(problem=slug, user_id=colleague.id))


def _require_author(connection: sa.Connection, viewer: User, slug: str) -> None:
    own = sa.select(editors.c.is_author).filter_by(problem=slug, user_id=viewer.id)
    if not (viewer.is_admin or connection.scalar(own)):
        raise Forbidden(
            msg("sharing_by_author", "Only its author or an admin may change who shares a problem.")
        )
