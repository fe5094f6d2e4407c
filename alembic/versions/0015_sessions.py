"""Browser sessions that end on the server"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade():
    op.add_column("tokens", sa.Column("used_at", sa.DateTime()))
    op.add_column("tokens", sa.Column("remembered", sa.Boolean(), nullable=False, server_default=sa.true()))
    # Nothing tells other users' sessions from their API tokens, until a browser sends one as its cookie.
    op.execute(
        "UPDATE tokens SET used_at = created_at"
        " WHERE user_id IN (SELECT id FROM users WHERE username_key = 'admin')"
    )
