import sqlalchemy as sa

from app.core.database import Id, Moment, metadata
from app.queue.progress import progress

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.Text, sa.ForeignKey(progress.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),  # when its server last said that it still runs
    sa.Column("result", sa.Text),  # JSON
    sa.Column("error", sa.Text),  # JSON: a status and a Message
    sa.Column("owner_id", Id),  # the teacher who started it; none for an admin
)
