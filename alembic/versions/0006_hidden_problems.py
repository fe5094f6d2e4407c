"""Hidden problems"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade():
    op.add_column("problems", sa.Column("hidden", sa.Boolean(), nullable=False, server_default=sa.false()))
