"""Settled seats, marks, which submissions use an attempt, and the statistics that an exam withholds"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _flag(name, default=False):
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true() if default else sa.false())


def _exam_of(table):
    return sa.ForeignKeyConstraint(["exam_id"], ["exams.id"], name=f"fk_{table}_exam_id", ondelete="CASCADE")


def upgrade():
    _link_classes()
    _settle_seats()
    _add_marks()
    _count_attempts()


def _link_classes():
    query = "SELECT exam_id, classes.id AS class_id FROM exam_classes JOIN classes ON name = class_name"
    links = [row._asdict() for row in op.get_bind().execute(sa.text(query))]
    op.drop_table("exam_classes")
    table = op.create_table(
        "exam_classes",
        sa.Column("exam_id", Id, nullable=False),
        sa.Column("class_id", Id, nullable=False),
        sa.PrimaryKeyConstraint("exam_id", "class_id", name="pk_exam_classes"),
        _exam_of("exam_classes"),
        sa.ForeignKeyConstraint(["class_id"], ["classes.id"], name="fk_exam_classes_class_id"),
    )
    op.create_index("ix_exam_classes_class_id", "exam_classes", ["class_id"])
    op.bulk_insert(table, links)


def _settle_seats():
    """Each exam keeps exactly the participants that 0.2.0 would find for it now."""
    op.execute("ALTER TABLE exam_seats RENAME COLUMN has_sat TO drawn")
    op.execute("""
        INSERT INTO exam_seats (exam_id, user_id, drawn)
        SELECT exams.id, users.id, true FROM exams, users
        WHERE owner_id IS NULL AND NOT is_admin AND NOT is_service AND (
            for_everyone AND created_at <= admits_until
            OR created_at <= over_at AND EXISTS (
                SELECT 1 FROM exam_classes JOIN memberships USING (class_id)
                WHERE exam_id = exams.id AND user_id = users.id))
        ON CONFLICT (exam_id, user_id) DO UPDATE SET drawn = true
    """)
    # Having sat an exam is no reason to stay in it once one's name is taken off its list.
    op.execute("""
        UPDATE exam_seats SET drawn = false WHERE named AND NOT EXISTS (
            SELECT 1 FROM exam_classes JOIN memberships USING (class_id)
            WHERE exam_id = exam_seats.exam_id AND user_id = exam_seats.user_id)
    """)
    # Whoever sat one class's exam without being named was in that class, and belongs on its sheet.
    op.execute("""
        INSERT INTO memberships (class_id, user_id, role, joined_at, left_at)
        SELECT class_id, user_id, 'pupil', min(opens_at), max(over_at)
        FROM exam_seats JOIN exam_classes USING (exam_id) JOIN exams ON exams.id = exam_id
        WHERE drawn AND exam_id IN (SELECT exam_id FROM exam_classes GROUP BY exam_id HAVING count(*) = 1)
        GROUP BY class_id, user_id
        ON CONFLICT (class_id, user_id) DO NOTHING
    """)
    op.add_column("exam_seats", sa.Column("chosen", sa.Boolean()))
    op.add_column("exam_seats", _flag("has_worked"))
    for name in "extra_from", "opens_at", "closes_at", "over_at":
        op.add_column("exam_seats", sa.Column(name, sa.DateTime()))

    op.add_column("exams", _flag("open_to_all"))
    op.add_column("exams", sa.Column("weight", sa.Double(), nullable=False, server_default="1"))
    op.add_column("exams", sa.Column("author_id", Id))
    op.execute("ALTER TABLE exams RENAME COLUMN admits_until TO last_over_at")
    op.execute("UPDATE exams SET open_to_all = true, last_over_at = over_at")
    op.drop_index("ix_exams_owner_id_over_at", "exams")
    op.create_index("ix_exams_owner_id_last_over_at", "exams", ["owner_id", "last_over_at"])
    op.add_column("exam_problems", _flag("by_editor", default=True))
    op.add_column("exam_notices", _flag("before_start"))


def _add_marks():
    op.create_table(
        "exam_marks",
        sa.Column("exam_id", Id, nullable=False),
        sa.Column("user_id", Id, nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("score", sa.Double()),
        sa.Column("comment", sa.Text(), nullable=False),
        sa.Column("marked_by", sa.Text(), nullable=False),
        sa.Column("marked_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("exam_id", "user_id", "problem", name="pk_exam_marks"),
        _exam_of("exam_marks"),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name="fk_exam_marks_user_id", ondelete="CASCADE"),
    )
    op.create_index("ix_exam_marks_user_id", "exam_marks", ["user_id"])


def _count_attempts():
    op.add_column(
        "submissions", sa.Column("uses_attempt", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("submissions", sa.Column("under_exam", Id))
    op.execute("""
        UPDATE submissions SET uses_attempt = verdict IS NULL OR verdict NOT IN ('CE', 'JE'),
            under_exam = (SELECT id FROM exams WHERE id = exam_id AND owner_id IS NULL)
        WHERE exam_id IS NOT NULL
    """)
    op.create_table(
        "exam_counts",
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("exam_id", Id, nullable=False),
        sa.Column("submissions", Id, nullable=False),
        sa.Column("accepted", Id, nullable=False),
        sa.PrimaryKeyConstraint("problem", "exam_id", name="pk_exam_counts"),
    )
    op.execute("""
        INSERT INTO exam_counts
        SELECT problem, under_exam, count(*), count(*) FILTER (WHERE verdict = 'AC')
        FROM submissions JOIN users ON users.id = user_id
        WHERE under_exam IS NOT NULL AND verdict NOT IN ('JE', 'SK') AND NOT is_service
        GROUP BY problem, under_exam
    """)
