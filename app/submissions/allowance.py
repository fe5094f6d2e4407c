"""Rations a user's submissions to one problem, since each verdict tells something of its hidden cases.

It is a bucket that refills steadily. One time is stored for it: when it will be full again.
"""

import math
from datetime import timedelta

import sqlalchemy as sa

from app.core.database import now, upsert
from app.core.errors import TooMany
from app.submissions.tables import allowances
from judge.model.messages import msg


def spend_allowance(
    connection: sa.Connection, user_id: int, slug: str, count: int, *, size: int, per_hour: int
) -> None:
    """Takes `count` submissions from the bucket, or refuses. The user's row must be locked."""
    each, moment, key = timedelta(hours=1) / per_hour, now(), {"user_id": user_id, "problem": slug}
    full_at = max(connection.scalar(sa.select(allowances.c.full_at).filter_by(**key)) or moment, moment)
    left = size - (full_at - moment) / each
    if count > left:
        raise TooMany(
            msg(
                "allowance_spent",
                "You have {left} submissions left for {slug}, and this needs {count}. "
                "The allowance grows by {per_hour} an hour, up to {size}.",
                left=max(0, int(left)),
                slug=slug,
                count=count,
                per_hour=per_hour,
                size=size,
            ),
            max(1, math.ceil((min(count, size) - left) * each.total_seconds())),
        )
    values = {"full_at": full_at + count * each}
    insert = upsert(connection, allowances).values(key | values)
    connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=values))
