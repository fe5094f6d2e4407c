"""Submissions made through Judge0's API"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade():
    op.create_table(
        "judge0_submissions",
        sa.Column("id", Id, primary_key=True),
        sa.Column("token", sa.Text(), nullable=False, unique=True),
        sa.Column("user_id", Id, sa.ForeignKey("users.id", ondelete="CASCADE"), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("claimed_until", sa.DateTime()),
        sa.Column("finished_at", sa.DateTime()),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("ending", sa.Text()),
        sa.Column("source_code", sa.LargeBinary(), nullable=False),
        sa.Column("stdin", sa.LargeBinary()),
        sa.Column("expected_output", sa.LargeBinary()),
        sa.Column("stdout", sa.LargeBinary()),
        sa.Column("stderr", sa.LargeBinary()),
        sa.Column("compile_output", sa.LargeBinary()),
        sa.Index("ix_judge0_submissions_finished_at", "finished_at"),
        sa.Index("ix_judge0_submissions_user_id_finished_at_id", "user_id", "finished_at", "id"),
    )
    op.create_table(
        "judge0_usage",
        sa.Column(
            "user_id",
            Id,
            sa.ForeignKey("users.id", ondelete="CASCADE"),
            primary_key=True,
            autoincrement=False,
        ),
        sa.Column("waiting_bytes", Id, nullable=False),
        sa.Column("finished_bytes", Id, nullable=False),
    )
