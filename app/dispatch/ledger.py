"""What a worker reads from submissions and writes to them.

A submission may be judged twice, after a crash or by a worker that was only paused. The first result to
arrive counts, and only if the submission has not been rejudged since that worker read it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa

from app.database import now
from app.dispatch.queue import Ticket
from app.problems.catalog import Version
from app.problems.tables import problems
from app.submissions.tables import BY_IDS, IS_PENDING, Status, contents, submissions
from judge.results import CaseResult, Findings, Result, Verdict


@dataclass(eq=False)
class Attempt:
    id: int
    rejudges: int
    earlier_attempts: int
    problem: Version
    language: str
    source: str
    created_at: datetime
    started_at: float | None = None  # on the monotonic clock
    cases: list[CaseResult] = field(default_factory=list)
    cases_recorded: int | None = None  # None until it has been recorded as running
    result: Result | None = None


_LOAD = sa.select(submissions, contents.c.source).join(contents).where(BY_IDS)
_LOCK = (
    sa.select(submissions.c.id, submissions.c.rejudges, submissions.c.verdict)
    .where(BY_IDS)
    .order_by(submissions.c.id)
    .with_for_update(key_share=True)
)
_UPDATE = submissions.update().where(submissions.c.id == sa.bindparam("key"))
_UPDATE_CONTENTS = contents.update().where(contents.c.id == sa.bindparam("key"))
_COUNT = (
    problems.update()
    .where(problems.c.slug == sa.bindparam("key"))
    .values(
        submissions=problems.c.submissions + sa.bindparam("judged"),
        accepted=problems.c.accepted + sa.bindparam("passed"),
    )
)


def load(connection: sa.Connection, ids: Sequence[int]) -> dict[int, Attempt]:
    """Those that are not done yet."""
    return {
        row.id: Attempt(
            id=row.id,
            rejudges=row.rejudges,
            earlier_attempts=row.attempts,
            problem=Version(row.problem, row.problem_version),
            language=row.language,
            source=row.source.decode(),
            created_at=row.created_at,
        )
        for row in connection.execute(_LOAD, {"ids": ids})
        if row.verdict is None
    }


def still_wanted(connection: sa.Connection, attempts: Sequence[Attempt]) -> set[Attempt]:
    """Locks their rows, and returns one attempt for each submission that still waits for it."""
    rows = connection.execute(_LOCK, {"ids": [attempt.id for attempt in attempts]})
    waiting = {id: rejudges for id, rejudges, verdict in rows if verdict is None}
    current = [attempt for attempt in attempts if waiting.get(attempt.id) == attempt.rejudges]
    return set({attempt.id: attempt for attempt in current}.values())


def record_progress(connection: sa.Connection, progress: dict[Attempt, list[CaseResult]]) -> None:
    """Also counts the attempt, so that a submission that keeps killing the process is given up."""
    connection.execute(
        _UPDATE,
        [
            {"key": each.id, "status": Status.RUNNING, "attempts": each.earlier_attempts + 1}
            for each in progress
        ],
    )
    connection.execute(
        _UPDATE_CONTENTS,
        [
            {"key": each.id, "result": Findings(cases=cases).model_dump_json()}
            for each, cases in progress.items()
        ],
    )


def record_results(connection: sa.Connection, results: dict[Attempt, Result]) -> None:
    done = {"status": Status.DONE, "attempts": 0, "judged_at": now()}
    connection.execute(
        _UPDATE,
        [
            {
                "key": attempt.id,
                "verdict": result.verdict.value,
                "score": result.score,
                "time_ms": result.time_ms,
                "memory_kb": result.memory_kb,
                "mistake": result.hint.mistake if result.hint else None,
                **done,
            }
            for attempt, result in results.items()
        ],
    )
    connection.execute(
        _UPDATE_CONTENTS,
        [{"key": attempt.id, "result": result.model_dump_json()} for attempt, result in results.items()],
    )
    judged = Counter(
        attempt.problem.slug for attempt, result in results.items() if result.verdict is not Verdict.JE
    )
    passed = Counter(
        attempt.problem.slug for attempt, result in results.items() if result.verdict is Verdict.AC
    )
    if judged:
        connection.execute(
            _COUNT, [{"key": slug, "judged": judged[slug], "passed": passed[slug]} for slug in sorted(judged)]
        )


def hand_back(connection: sa.Connection, attempts: Sequence[Attempt]) -> None:
    """An orderly stop is not held against a submission."""
    if wanted := still_wanted(connection, attempts):
        connection.execute(
            _UPDATE,
            [{"key": each.id, "status": Status.QUEUED, "attempts": each.earlier_attempts} for each in wanted],
        )


def unfinished(connection: sa.Connection) -> list[Ticket]:
    """A ticket for every submission that has no verdict, oldest first."""
    columns = submissions.c.id, submissions.c.user_id, submissions.c.language, submissions.c.rejudges
    rows = connection.execute(sa.select(*columns).where(IS_PENDING))
    return sorted(Ticket(id, user_id, language, rejudges > 0) for id, user_id, language, rejudges in rows)
