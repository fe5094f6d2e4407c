"""Every change of a submission's state, with the statistics and stored sizes that keep in step.

    queued → running → done, and back to queued by a rejudge

Answers to a quiz are stored as done, and stay so.

A submission may be judged twice, after a crash or by a worker that was only paused. The first result to
arrive counts, and only if the submission has not been rejudged since that worker read it.

Transactions lock rows in one order, so that none deadlocks: users, exams, submissions, problems, solvers.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import now, upsert_for
from app.problems.catalog import Version
from app.problems.tables import solvers
from app.queue.queue import Ticket
from app.submissions import statistics
from app.submissions.progress import Increment
from app.submissions.tables import BY_IDS, IS_PENDING, Status, allowances, contents, increments, submissions
from judge.model.results import Hint, Result, Verdict


class New(NamedTuple):
    problem: Version
    language: str
    source: bytes
    exam_id: int | None = None
    late: bool = False
    under_exam: int | None = None


@dataclass(frozen=True, eq=False)
class Pending:
    """A submission that had no verdict when it was read."""

    id: int
    user_id: int
    problem: Version
    language: str
    rejudges: int
    attempts: int  # begun and never finished, as after a crash
    created_at: datetime
    exam_id: int | None
    under_exam: int | None
    uses_attempt: bool


_INSERT = submissions.insert().returning(submissions.c.id)
_LOAD = sa.select(submissions, contents.c.source).join(contents).where(BY_IDS)
_LOCK = (
    sa.select(submissions.c.id, submissions.c.rejudges, submissions.c.verdict, submissions.c.result_bytes)
    .where(BY_IDS)
    .order_by(submissions.c.id)
    .with_for_update(key_share=True)
)
_LOCK_USERS = (
    sa.select(users.c.id, users.c.is_admin, users.c.is_service, users.c.stored_bytes)
    .where(users.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(users.c.id)
    .with_for_update(key_share=True)
)
_UPDATE = submissions.update().where(submissions.c.id == sa.bindparam("key"))
_UPDATE_CONTENTS = contents.update().where(contents.c.id == sa.bindparam("key"))
_DROP_INCREMENTS = increments.delete().where(increments.c.submission.in_(sa.bindparam("ids", expanding=True)))
_CHARGE = (
    users.update()
    .where(users.c.id == sa.bindparam("key"))
    .values(stored_bytes=users.c.stored_bytes + sa.bindparam("bytes"))
)
_HAS_SOLVED = sa.exists().where(
    submissions.c.user_id == solvers.c.user_id,
    submissions.c.problem == solvers.c.problem,
    submissions.c.verdict == Verdict.AC.value,
)


def lock_users(connection: sa.Connection, ids: Iterable[int]) -> dict[int, sa.Row[Any]]:
    """Those that still exist, with their roles and `stored_bytes`."""
    return {row.id: row for row in connection.execute(_LOCK_USERS, {"ids": list(ids)})}


def create(
    connection: sa.Connection, user_id: int, batch: Sequence[New], arrived_at: datetime
) -> list[Ticket]:
    common = {
        "user_id": user_id,
        "status": Status.QUEUED,
        "rejudges": 0,
        "attempts": 0,
        "created_at": arrived_at,
    }
    rows = [
        common
        | {"problem": slug, "problem_version": version, "language": language, "source_bytes": len(source)}
        | {"exam_id": exam_id, "late": late, "under_exam": under_exam}
        for (slug, version), language, source, exam_id, late, under_exam in batch
    ]
    connection.execute(_CHARGE, {"key": user_id, "bytes": sum(len(each.source) for each in batch)})
    ids = sorted(connection.scalars(_INSERT, rows))  # they count up in the order of the rows
    stored = list(zip(ids, batch, strict=True))
    connection.execute(contents.insert(), [{"id": id, "source": each.source} for id, each in stored])
    return [Ticket(id, user_id, each.language, False, each.problem) for id, each in stored]


def load(connection: sa.Connection, ids: Sequence[int]) -> dict[int, tuple[Pending, str]]:
    """Those of these submissions that have no verdict yet, each with its source."""
    rows = connection.execute(_LOAD, {"ids": ids})
    return {row.id: (_pending(row), row.source.decode()) for row in rows if row.verdict is None}


def lock_pending(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[Pending]:
    query = submissions.select().where(IS_PENDING, *conditions).order_by(submissions.c.id)
    return list(map(_pending, connection.execute(query.with_for_update(key_share=True))))


def still_pending(connection: sa.Connection, read: Iterable[Pending]) -> dict[Pending, int]:
    """Locks those that nobody has finished or rejudged since, and gives the size of their old results."""
    read = list(read)
    rows = {row.id: row for row in connection.execute(_LOCK, {"ids": [each.id for each in read]})}
    found = {}
    for each in read:
        if (row := rows.get(each.id)) and row.verdict is None and row.rejudges == each.rejudges:
            found[each] = rows.pop(each.id).result_bytes
    return found


def record_progress(
    connection: sa.Connection, news: Mapping[Pending, Increment], begun: Iterable[Pending]
) -> None:
    """Appends what is new. The rows must have been locked by `still_pending`."""
    if rows := [{"key": each.id, "status": Status.RUNNING, "attempts": each.attempts + 1} for each in begun]:
        connection.execute(_UPDATE, rows)
    if rows := [
        {"submission": each.id, "body": new.model_dump_json()}
        for each, new in news.items()
        if new.cases or new.first_failure
    ]:
        connection.execute(increments.insert(), rows)


def record_results(
    connection: sa.Connection, results: Mapping[Pending, Result], quota_bytes: float = math.inf
) -> list[Pending]:
    """Stores the results that are still wanted, and returns their submissions."""
    owners = lock_users(connection, {each.user_id for each in results})
    grown = Counter[int]()
    rows, bodies, verdicts = [], [], []
    done = {"status": Status.DONE, "attempts": 0, "judged_at": now()}
    wanted = still_pending(connection, results)
    for each, old_bytes in wanted.items():
        result, owner = results[each], owners[each.user_id]
        if not (owner.is_admin or owner.is_service) and owner.stored_bytes + grown[owner.id] > quota_bytes:
            result = result.abridged()  # it was accepted, so it is judged, but it takes little more room
        body = result.model_dump_json()
        size = len(body.encode())
        grown[owner.id] += size - old_bytes
        bodies.append({"key": each.id, "result": body})
        rows.append({"key": each.id, "result_bytes": size} | done | _summary(each, result))
        if not owner.is_service:
            verdicts.append((each.problem.slug, each.under_exam, result.verdict))
    if wanted:
        connection.execute(_UPDATE, rows)
        connection.execute(_UPDATE_CONTENTS, bodies)
        connection.execute(_DROP_INCREMENTS, {"ids": [each.id for each in wanted]})
        connection.execute(_CHARGE, [{"key": id, "bytes": size} for id, size in grown.items()])
    statistics.count(connection, verdicts)
    solved = {(each.user_id, each.problem.slug) for each in wanted if results[each].verdict is Verdict.AC}
    if rows := [{"user_id": user_id, "problem": slug} for user_id, slug in solved]:
        connection.execute(_add_solvers(connection.dialect.name), rows)
    return list(wanted)


def store_marked(
    connection: sa.Connection,
    user: User,
    new: New,
    result: Result,
    arrived_at: datetime,
    replaced: sa.Row[*tuple[Any, ...]] | None,
) -> int:
    """Stores answers to a quiz with their result, as a new submission or in place of one. Lock the user."""
    if replaced is None:
        ((id, *_),) = create(connection, user.id, [new], arrived_at)
        stored_bytes = len(new.source)
    else:
        id, stored_bytes = replaced.id, replaced.source_bytes + replaced.result_bytes
    body = result.model_dump_json()
    row = {"created_at": arrived_at, "late": new.late, "source_bytes": len(new.source)}
    connection.execute(_UPDATE, {"key": id} | row | _marked(new.problem, result, body))
    connection.execute(_UPDATE_CONTENTS, {"key": id, "source": new.source, "result": body})
    connection.execute(_CHARGE, {"key": user.id, "bytes": len(new.source) + len(body) - stored_bytes})
    if not (new.under_exam or user.is_service):
        statistics.count(connection, [(new.problem.slug, None, result.verdict)])
    if result.verdict != (replaced.verdict if replaced else Verdict.WA):
        _settle_solver(connection, user.id, new.problem.slug, result.verdict)
    return int(id)


def replace_marks(
    connection: sa.Connection, live: Version, marked: Iterable[tuple[sa.Row[*tuple[Any, ...]], Result]]
) -> None:
    """Gives stored answers their results on this version. Lock their users first, and recount afterwards."""
    for row, result in marked:
        body = result.model_dump_json()
        connection.execute(_UPDATE, {"key": row.id} | _marked(live, result, body))
        connection.execute(_UPDATE_CONTENTS, {"key": row.id, "result": body})
        connection.execute(_CHARGE, {"key": row.user_id, "bytes": len(body) - row.result_bytes})
        if Verdict.AC in (result.verdict, row.verdict):
            _settle_solver(connection, row.user_id, live.slug, result.verdict)


def replace_hints(connection: sa.Connection, hints: Mapping[int, Hint | None]) -> None:
    """Changes the hint, and nothing else, of those of these submissions that are judged wrong."""
    ids = {"ids": list(hints)}
    lock_users(connection, connection.scalars(sa.select(submissions.c.user_id).where(BY_IDS), ids).all())
    connection.execute(_LOCK, ids).all()
    stored = sa.select(submissions, contents.c.result).join(contents).where(BY_IDS)
    for row in connection.execute(stored.where(submissions.c.verdict != Verdict.AC.value), ids).all():
        result = Result.model_validate_json(row.result)
        result.hint = hint = hints[row.id]
        body = result.model_dump_json()
        size = len(body.encode())
        connection.execute(_UPDATE, {"key": row.id, "mistake": hint and hint.mistake, "result_bytes": size})
        connection.execute(_UPDATE_CONTENTS, {"key": row.id, "result": body})
        connection.execute(_CHARGE, {"key": row.user_id, "bytes": size - row.result_bytes})


def hand_back(connection: sa.Connection, unfinished: Iterable[Pending]) -> None:
    """Queues them again after an orderly stop, which does not count as an attempt."""
    if wanted := still_pending(connection, unfinished):
        rows = [{"key": each.id, "status": Status.QUEUED, "attempts": each.attempts} for each in wanted]
        connection.execute(_UPDATE, rows)


def queue_again(
    connection: sa.Connection, live: Version, *conditions: sa.ColumnElement[bool]
) -> list[Ticket]:
    """Takes back the verdicts of the submissions to a problem, for a rejudge on this version."""
    theirs = sa.and_(submissions.c.problem == live.slug, *conditions)
    ids = _lock_all(connection, theirs)
    connection.execute(increments.delete().where(increments.c.submission.in_(ids)))
    rows = connection.execute(
        submissions.update()
        .where(theirs)
        .values(dict.fromkeys(("verdict", "score", "time_ms", "memory_kb", "mistake", "judged_at")))
        .values(status=Status.QUEUED, problem_version=live.version, attempts=0, has_judge_error=False)
        .values(rejudges=submissions.c.rejudges + 1)
        .returning(submissions.c.id, submissions.c.user_id, submissions.c.language)
    ).all()
    statistics.recount(connection, [live.slug])
    connection.execute(solvers.delete().where(solvers.c.problem == live.slug, ~_HAS_SOLVED))
    return sorted(Ticket(id, user_id, language, True, live) for id, user_id, language in rows)


def mark_on_time(connection: sa.Connection, ids: Sequence[int]) -> None:
    if rows := [{"key": id, "late": False} for id in sorted(ids)]:
        connection.execute(_UPDATE, rows)


def mark_unsettled(connection: sa.Connection, ids: Sequence[int]) -> None:
    """Makes grades wait for a rejudge of these, which were cut short through no choice of their author's."""
    if rows := [{"key": id, "has_judge_error": True} for id in sorted(ids)]:
        connection.execute(_UPDATE, rows)


def detach_from_exam(connection: sa.Connection, exam_id: int) -> None:
    theirs = submissions.c.exam_id == exam_id
    _lock_all(connection, theirs)
    connection.execute(submissions.update().where(theirs).values(exam_id=None, late=False))


def delete_all_of(connection: sa.Connection, user_id: int) -> list[int]:
    """Deletes a locked user's submissions, and returns the ids of those that had no verdict."""
    theirs, slugs = submissions.c.user_id == user_id, problems_tried_by(connection, user_id)
    ids = _lock_all(connection, theirs)
    pending = list(connection.scalars(ids.where(IS_PENDING)))
    connection.execute(increments.delete().where(increments.c.submission.in_(ids)))
    connection.execute(contents.delete().where(contents.c.id.in_(ids)))
    connection.execute(submissions.delete().where(theirs))
    connection.execute(allowances.delete().where(allowances.c.user_id == user_id))
    statistics.recount(connection, slugs)
    connection.execute(solvers.delete().where(solvers.c.user_id == user_id))
    return pending


def problems_tried_by(connection: sa.Connection, user_id: int) -> list[str]:
    return list(connection.scalars(sa.select(submissions.c.problem).distinct().filter_by(user_id=user_id)))


def unfinished(connection: sa.Connection) -> list[Ticket]:
    """A ticket for every submission that has no verdict, oldest first."""
    pending = map(_pending, connection.execute(submissions.select().where(IS_PENDING)))
    return sorted(
        Ticket(each.id, each.user_id, each.language, each.rejudges > 0, each.problem) for each in pending
    )


def _lock_all(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> sa.Select[int]:
    """Locks the submissions in the order of their ids, and returns a query for those ids."""
    ids = sa.select(submissions.c.id).where(condition)
    connection.execute(ids.order_by(submissions.c.id).with_for_update(key_share=True)).all()
    return ids


@functools.cache
def _add_solvers(dialect: str) -> sa.Insert:
    return upsert_for(dialect, solvers).on_conflict_do_nothing()


def _marked(version: Version, result: Result, body: str) -> dict[str, object]:
    done = {"status": Status.DONE, "judged_at": now(), "uses_attempt": False, "result_bytes": len(body)}
    return done | {"problem_version": version.version, "verdict": result.verdict.value, "score": result.score}


def _settle_solver(connection: sa.Connection, user_id: int, slug: str, verdict: Verdict) -> None:
    key = {"user_id": user_id, "problem": slug}
    if verdict is Verdict.AC:
        connection.execute(_add_solvers(connection.dialect.name), key)
    else:
        connection.execute(solvers.delete().filter_by(**key).where(~_HAS_SOLVED))


def _pending(row: sa.Row[Any]) -> Pending:
    version = Version(row.problem, row.problem_version)
    judging = row.language, row.rejudges, row.attempts, row.created_at
    return Pending(row.id, row.user_id, version, *judging, row.exam_id, row.under_exam, row.uses_attempt)


def _summary(submission: Pending, result: Result) -> dict[str, object]:
    cases = (*result.cases, *(result.finished or {}).values())
    # The score of a cancelled rejudge is too low, and not by its author's choice. Grades must refuse it.
    is_cut_short = submission.rejudges > 0 and result.finished is not None
    has_failed = Verdict.JE in (result.verdict, *(case.verdict for case in cases))
    is_free = (has_failed or result.verdict is Verdict.CE) and not submission.rejudges
    return {
        "has_judge_error": is_cut_short or has_failed,
        "uses_attempt": submission.uses_attempt and not is_free,
        "verdict": result.verdict.value,
        "score": result.score,
        "time_ms": result.time_ms,
        "memory_kb": result.memory_kb,
        "mistake": result.hint.mistake if result.hint else None,
    }
