import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import Id, metadata

# The teachers who may change a problem: its author, and those with whom it is shared. Admins need no row.
editors = sa.Table(
    "problem_editors",
    metadata,
    sa.Column("problem", sa.Text, sa.ForeignKey("problems.slug"), primary_key=True),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), primary_key=True, index=True),
    sa.Column("is_author", sa.Boolean, nullable=False),
)
