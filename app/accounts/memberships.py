"""When each account was in which class, so that a move changes nothing about the exams that are past.

An account that staff made or vouched for always has one open membership, of the class "" if of no other.
One that registered itself has none.
"""

import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import Id, Moment, metadata, now

memberships = sa.Table(
    "memberships",
    metadata,
    sa.Column("id", Id, primary_key=True),
    sa.Column("user_id", Id, sa.ForeignKey(users.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("class_name", sa.Text, nullable=False),
    sa.Column("joined_at", Moment, nullable=False),
    sa.Column("left_at", Moment),
)


def record_membership(connection: sa.Connection, user_id: int) -> None:
    """Brings a user's memberships into step with their row, which has just been made or changed."""
    class_name = connection.scalar(sa.select(users.c.class_name).filter_by(id=user_id, self_registered=False))
    current = {"user_id": user_id, "left_at": None}
    if class_name != connection.scalar(sa.select(memberships.c.class_name).filter_by(**current)):
        moment = now()
        connection.execute(memberships.update().filter_by(**current).values(left_at=moment))
        connection.execute(memberships.insert().values(**current, class_name=class_name, joined_at=moment))
