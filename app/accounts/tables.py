from enum import StrEnum

import sqlalchemy as sa

from app.core.database import Id, Moment, metadata


class Role(StrEnum):
    """What a member is in a class."""

    PUPIL = "pupil"
    ASSISTANT = "assistant"
    TEACHER = "teacher"


users = sa.Table(
    "users",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("username", sa.Text, nullable=False),
    sa.Column("username_key", sa.Text, nullable=False, unique=True),  # the same for any letter case
    sa.Column("name", sa.Text, nullable=False),  # the real name, from a roster; may be empty
    sa.Column("password_hash", sa.Text),  # none for the user that the admin token stands for
    sa.Column("is_admin", sa.Boolean, nullable=False),
    sa.Column("disabled", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("is_service", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("stored_bytes", Id, nullable=False, server_default="0"),  # of sources and results
    # Whoever registered chose the username, and no teacher has vouched for them since.
    sa.Column("self_registered", sa.Boolean, nullable=False, server_default=sa.false()),
    # Staff set the password, and nobody has logged in with it.
    sa.Column("password_unused", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("password_receipt", sa.Text),  # see app.accounts.passwords
    sa.Column("made_by", Id),  # the teacher who made the account; none for an admin
    sqlite_autoincrement=True,  # or a new user could get a deleted one's id
)

classes = sa.Table(
    "classes",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("archived_at", Moment),
)

# Whoever leaves keeps their row, so that the class keeps their grades.
memberships = sa.Table(
    "memberships",
    metadata,
    sa.Column("class_id", Id, sa.ForeignKey(classes.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("joined_at", Moment, nullable=False),
    sa.Column("left_at", Moment),
)

IS_CURRENT = memberships.c.left_at.is_(None)
AS_PUPIL = memberships.c.role == Role.PUPIL.value


def _has_role(role: Role) -> sa.Exists:
    theirs = memberships.c.user_id == users.c.id
    return sa.exists().where(theirs, IS_CURRENT, memberships.c.role == role.value).correlate(users)


HIGHEST_ROLE = sa.case(
    *((_has_role(role), role.value) for role in (Role.TEACHER, Role.ASSISTANT)), else_=Role.PUPIL.value
).label("role")

_STAFF = sa.select(memberships.c.user_id).where(IS_CURRENT, ~AS_PUPIL).correlate(None)
_IS_IN_A_CLASS = _has_role(Role.PUPIL)

IS_GRADED = ~users.c.is_admin & ~users.c.is_service
IS_PUPIL = IS_GRADED & (users.c.id.not_in(_STAFF) | _IS_IN_A_CLASS)
"""Anyone but admins, service accounts, and those who are in classes only as staff."""

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),  # SHA-256: tokens are random, so a slow hash adds nothing
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id), nullable=False, index=True),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("used_at", Moment),  # roughly; none for an API token, which never expires
    sa.Column("remembered", sa.Boolean, nullable=False, server_default=sa.true()),  # "Stay logged in"
)
