import sqlalchemy as sa

from app.access.tables import exam_key
from app.core.database import Moment, metadata

notices = sa.Table(
    "exam_notices",
    metadata,
    exam_key(),
    sa.Column("id", sa.Integer, primary_key=True),  # the exam's revision when it was posted
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
)
