import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import Id, Moment, metadata

submissions = sa.Table(
    "judge0_submissions",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("token", sa.Text, nullable=False, unique=True),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), nullable=False),
    sa.Column("size", sa.Integer, nullable=False),  # the bytes that it counts as
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("started_at", Moment),  # noted only if it takes a while
    sa.Column("finished_at", Moment, index=True),
    sa.Column("options", sa.Text, nullable=False),  # JSON: Options
    sa.Column("ending", sa.Text),  # JSON: an Ending
    # The bulk comes last, so that SQLite reads the columns above without it.
    sa.Column("source_code", sa.LargeBinary, nullable=False),
    sa.Column("stdin", sa.LargeBinary),
    sa.Column("expected_output", sa.LargeBinary),
    sa.Column("stdout", sa.LargeBinary),
    sa.Column("stderr", sa.LargeBinary),
    sa.Column("compile_output", sa.LargeBinary),
    sa.Column("additional_files", sa.LargeBinary),
    sa.Index(None, "user_id", "finished_at", "id"),
)

# The sums of a user's sizes. Whoever changes one of their submissions locks this row first.
usage = sa.Table(
    "judge0_usage",
    metadata,
    sa.Column(
        "user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, autoincrement=False
    ),
    sa.Column("waiting_bytes", Id, nullable=False),
    sa.Column("finished_bytes", Id, nullable=False),
)
