"""Classes with members, and whose each account, problem, draft and job is"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _user_of(table):
    return sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=f"fk_{table}_user_id", ondelete="CASCADE")


def upgrade():
    op.create_table(
        "classes",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("archived_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_classes"),
        sa.UniqueConstraint("name", name="uq_classes_name"),
    )
    op.create_table(
        "memberships",
        sa.Column("class_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("joined_at", sa.DateTime(), nullable=False),
        sa.Column("left_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("class_id", "user_id", name="pk_memberships"),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name="fk_memberships_class_id", ondelete="CASCADE"
        ),
        _user_of("memberships"),
    )
    op.create_index("ix_memberships_user_id", "memberships", ["user_id"])
    op.execute("""
        INSERT INTO classes (name)
        SELECT class_name FROM users WHERE class_name <> '' UNION SELECT class_name FROM exam_classes
    """)
    op.execute("""
        INSERT INTO memberships (class_id, user_id, role, joined_at)
        SELECT classes.id, users.id, 'pupil', created_at FROM users JOIN classes ON classes.name = class_name
    """)
    op.execute("ALTER TABLE users DROP COLUMN class_name")
    op.add_column("users", sa.Column("password_receipt", sa.Text()))
    op.add_column("users", sa.Column("made_by", Id))

    op.create_table(
        "problem_editors",
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("is_author", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("problem", "user_id", name="pk_problem_editors"),
        sa.ForeignKeyConstraint(["problem"], ["problems.slug"], name="fk_problem_editors_problem"),
        _user_of("problem_editors"),
    )
    op.create_index("ix_problem_editors_user_id", "problem_editors", ["user_id"])
    op.add_column("drafts", sa.Column("owner_id", Id))
    op.add_column("jobs", sa.Column("owner_id", Id))
