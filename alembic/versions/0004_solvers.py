"""Who has solved which problem"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade():
    op.create_table(
        "solvers",
        sa.Column("user_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "problem", name=op.f("pk_solvers")),
    )
    op.create_index(op.f("ix_solvers_problem"), "solvers", ["problem"])
    op.execute("INSERT INTO solvers SELECT DISTINCT user_id, problem FROM submissions WHERE verdict = 'AC'")
