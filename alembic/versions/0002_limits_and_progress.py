"""Service accounts, allowances, stored sizes, progress by increments, and ids that are never used again"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade():
    is_sqlite = op.get_bind().dialect.name == "sqlite"
    rebuilt = {"recreate": "always", "table_kwargs": {"sqlite_autoincrement": True}} if is_sqlite else {}
    with op.batch_alter_table("users", **rebuilt) as table:
        table.add_column(sa.Column("is_service", sa.Boolean(), nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("stored_bytes", Id, nullable=False, server_default="0"))
    with op.batch_alter_table("submissions", **rebuilt) as table:
        table.add_column(sa.Column("source_bytes", sa.Integer(), nullable=False, server_default="0"))
        table.add_column(sa.Column("result_bytes", sa.Integer(), nullable=False, server_default="0"))

    result_bytes = "length(CAST(result AS BLOB))" if is_sqlite else "octet_length(result)"
    op.execute(
        f"UPDATE submissions SET source_bytes = length(source), result_bytes = coalesce({result_bytes}, 0) "
        "FROM submission_contents WHERE submission_contents.id = submissions.id"
    )
    op.execute(
        "UPDATE users SET stored_bytes = "
        "(SELECT coalesce(sum(source_bytes + result_bytes), 0) FROM submissions WHERE user_id = users.id)"
    )

    op.create_table(
        "submission_increments",
        sa.Column("id", Id, nullable=False),
        sa.Column("submission", Id, nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["submission"], ["submissions.id"], name=op.f("fk_submission_increments_submission")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_submission_increments")),
    )
    op.create_index(
        op.f("ix_submission_increments_submission_id"), "submission_increments", ["submission", "id"]
    )
    op.create_table(
        "allowances",
        sa.Column("user_id", Id, nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("full_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_allowances_user_id")),
        sa.PrimaryKeyConstraint("user_id", "problem", name=op.f("pk_allowances")),
    )
