"""How nodes that share only PostgreSQL learn of each other. Nothing here is worth a backup."""

import sqlalchemy as sa

from app.core.database import Id, Moment, metadata

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("seen_at", Moment, nullable=False),
    sa.Column("info", sa.Text, nullable=False),  # JSON: a WorkerInfo
)

tasks = sa.Table(
    "tasks",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("request", sa.Text, nullable=False),  # JSON, like the reply
    sa.Column("reply", sa.Text),
)
