import sqlalchemy as sa

from app.core.database import Id, Moment, metadata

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
    sa.Column("class_name", sa.Text, nullable=False, server_default=""),
    # Whoever registered chose the username, and no teacher has vouched for them since.
    sa.Column("self_registered", sa.Boolean, nullable=False, server_default=sa.false()),
    # An admin set the password, and nobody has logged in with it.
    sa.Column("password_unused", sa.Boolean, nullable=False, server_default=sa.false()),
    sqlite_autoincrement=True,  # or a new user could get a deleted one's id
)

IS_PUPIL = ~users.c.is_admin & ~users.c.is_service

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),  # SHA-256: tokens are random, so a slow hash adds nothing
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id), nullable=False, index=True),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("used_at", Moment),  # roughly; none for an API token, which never expires
    sa.Column("remembered", sa.Boolean, nullable=False, server_default=sa.true()),  # "Stay logged in"
)
