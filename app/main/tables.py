"""Every table, gathered for Alembic to compare with a database."""

import app.access.tables
import app.accounts.tables
import app.authoring.job_tables
import app.compat.judge0.tables
import app.problems.tables
import app.queue.postgres.tables
import app.seats.tables
import app.submissions.tables  # noqa: F401
from app.core.database import metadata

__all__ = ["is_ours", "metadata"]


def is_ours(name: str | None, kind: str, parents: object) -> bool:
    """PgQueuer installs and upgrades its own tables."""
    return not (kind == "table" and (name or "").startswith("pgqueuer"))
