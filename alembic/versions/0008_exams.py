"""Exams, with their problems, participants and notices"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _required(name, kind, **more):
    return sa.Column(name, kind, nullable=False, **more)


def _table_of_exam(name, key, *columns):
    op.create_table(
        name,
        _required("exam_id", Id),
        *columns,
        sa.PrimaryKeyConstraint("exam_id", key, name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["exam_id"], ["exams.id"], name=f"fk_{name}_exam_id", ondelete="CASCADE"),
    )


def upgrade():
    op.create_table(
        "exams",
        _required("id", Id),
        _required("slug", sa.Text()),
        _required("title", sa.Text()),
        sa.Column("owner_id", Id),
        _required("opens_at", sa.DateTime()),
        _required("closes_at", sa.DateTime()),
        _required("over_at", sa.DateTime()),
        sa.Column("duration_min", sa.Double()),
        _required("late_min", sa.Double()),
        _required("late_penalty", sa.Double()),
        _required("feedback", sa.Text()),
        _required("max_submissions", sa.Integer()),
        _required("open_scoreboard", sa.Boolean()),
        _required("for_everyone", sa.Boolean()),
        _required("admits_until", sa.DateTime()),
        _required("revision", sa.Integer()),
        sa.PrimaryKeyConstraint("id", name="pk_exams"),
        sa.UniqueConstraint("slug", name="uq_exams_slug"),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name="fk_exams_owner_id", ondelete="CASCADE"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_exams_owner_id_over_at", "exams", ["owner_id", "over_at"])
    _table_of_exam(
        "exam_problems",
        "problem",
        _required("problem", sa.Text()),
        _required("position", sa.Integer()),
        _required("points", sa.Double()),
        sa.ForeignKeyConstraint(["problem"], ["problems.slug"], name="fk_exam_problems_problem"),
    )
    _table_of_exam("exam_classes", "class_name", _required("class_name", sa.Text()))
    _table_of_exam(
        "exam_seats",
        "user_id",
        _required("user_id", Id),
        _required("named", sa.Boolean(), server_default=sa.false()),
        _required("has_sat", sa.Boolean(), server_default=sa.false()),
        sa.Column("started_at", sa.DateTime()),
        _required("extra_min", sa.Double(), server_default="0"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_exam_seats_user_id", ondelete="CASCADE"),
    )
    op.create_index("ix_exam_seats_user_id", "exam_seats", ["user_id"])
    _table_of_exam(
        "exam_notices",
        "id",
        _required("id", sa.Integer()),
        _required("text", sa.Text()),
        _required("created_at", sa.DateTime()),
    )

    # Alembic would copy the whole table to give SQLite a foreign key. Both databases take it in this form.
    id_type = Id.compile(op.get_bind().dialect)
    op.execute(
        f"ALTER TABLE submissions ADD COLUMN exam_id {id_type} "
        "CONSTRAINT fk_submissions_exam_id REFERENCES exams (id)"
    )
    op.add_column("submissions", _required("late", sa.Boolean(), server_default=sa.false()))
    in_exam = sa.text("exam_id IS NOT NULL")
    op.create_index(
        "ix_submissions_exam",
        "submissions",
        ["exam_id", "user_id", "problem", "late", "score"],
        sqlite_where=in_exam,
        postgresql_where=in_exam,
    )
