"""An exam's access code, networks and languages, the session that holds a seat, and who has read the paper"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade():
    op.add_column("exams", sa.Column("access_code", sa.Text()))
    for name in "addresses", "languages":
        op.add_column("exams", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    for name in "session", "address":
        op.add_column("exam_seats", sa.Column(name, sa.Text()))
    op.add_column(
        "exam_seats", sa.Column("has_read", sa.Boolean(), nullable=False, server_default=sa.false())
    )

    # Nobody noted who read these papers, so they stay readable for all their participants.
    exams = sa.table("exams", sa.column("id"), sa.column("duration_min"), sa.column("opens_at", sa.DateTime))
    seats = sa.table("exam_seats", sa.column("exam_id"), sa.column("has_read", sa.Boolean))
    opened = sa.select(exams.c.id).where(exams.c.opens_at <= datetime.now(UTC).replace(tzinfo=None))
    opened = opened.where(exams.c.duration_min.is_(None))
    op.execute(seats.update().where(seats.c.exam_id.in_(opened)).values(has_read=True))
