"""An exam's rules, and the freeze of its scoreboard"""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade():
    op.add_column("exams", sa.Column("rules", sa.Text(), nullable=False, server_default="points"))
    op.add_column("exams", sa.Column("freeze_min", sa.Double(), nullable=False, server_default="0"))
