"""Who sits an exam, which submissions use an attempt, and the statistics that an exam withholds"""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade():
    op.add_column("exams", sa.Column("open_to_all", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("exams", sa.Column("closed_at", sa.DateTime()))
    op.execute("ALTER TABLE exams RENAME COLUMN admits_until TO opened_at")
    op.execute("UPDATE exams SET open_to_all = true, closed_at = over_at")
    # Whoever was in an exam only because they had sat it is now in it by name.
    op.execute("""
        UPDATE exam_seats SET named = true WHERE has_sat AND NOT EXISTS (
            SELECT 1 FROM exams, users
            WHERE exams.id = exam_seats.exam_id AND users.id = exam_seats.user_id
            AND NOT is_admin AND NOT is_service AND (
                for_everyone AND created_at <= opened_at
                OR created_at <= over_at AND NOT self_registered
                AND class_name IN (SELECT class_name FROM exam_classes WHERE exam_id = exams.id)))
    """)
    op.execute("ALTER TABLE exam_seats DROP COLUMN has_sat")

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
