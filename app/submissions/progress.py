"""A running submission's cases. They are stored as increments, so that each is written and read once."""

import sqlalchemy as sa
from pydantic import BaseModel

from app.submissions.tables import increments
from judge.model.results import CaseResult, FirstFailure, SampleResult

_AFTER = (
    sa.select(increments.c.id, increments.c.body)
    .where(increments.c.submission == sa.bindparam("submission"), increments.c.id > sa.bindparam("after"))
    .order_by(increments.c.id)
)


class Increment(BaseModel):
    cases: dict[int, CaseResult | SampleResult] = {}  # by position among the problem's cases
    first_failure: FirstFailure | None = None


def read_progress(connection: sa.Connection, id: int, after: int = 0) -> tuple[Increment, int]:
    """All that was stored after a cursor, as one increment, and the next cursor.

    A second attempt at a submission repeats cases. What the first one said stands until there is a result.
    """
    merged = Increment()
    for row in connection.execute(_AFTER, {"submission": id, "after": after}):
        increment, after = Increment.model_validate_json(row.body), row.id
        merged.first_failure = merged.first_failure or increment.first_failure
        for position, case in increment.cases.items():
            merged.cases.setdefault(position, case)
    return merged, after
