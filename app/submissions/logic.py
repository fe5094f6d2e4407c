"""Stores submissions and reads them back. Every read starts from what the caller may see."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.database import MAX_ID, now
from app.dispatch.queue import Ticket
from app.errors import NotFound, TooMany
from app.problems.catalog import live_version
from app.problems.tables import problems
from app.schemas import HintView, Page
from app.service import Service
from app.submissions.schemas import NewSubmission, Submission, SubmissionSummary
from app.submissions.tables import BY_IDS, IS_PENDING, Status, contents, submissions
from judge.results import Findings, Verdict

_SUMMARIES = sa.select(
    users.c.username, *(submissions.c[name] for name in SubmissionSummary.model_fields if name != "username")
).join_from(submissions, users)
_WHOLE = (
    _SUMMARIES.add_columns(contents.c.source, contents.c.result)
    .join_from(submissions, contents)
    .where(BY_IDS)
)
_WAITING = sa.select(sa.func.count()).where(
    IS_PENDING, submissions.c.user_id == sa.bindparam("user"), submissions.c.rejudges == 0
)
_INSERT = submissions.insert().returning(submissions.c.id)


def submit(service: Service, user: User, batch: Sequence[NewSubmission]) -> list[int]:
    """Stores all or none, and returns their ids once they are on disk."""
    service.spend_submission(user)
    for language in {each.language for each in batch}:
        service.require_language(language)
    with service.database.write() as connection:
        live = {slug: live_version(connection, slug) for slug in {each.problem for each in batch}}
        service.database.take_turn(connection, user.id)
        waiting = connection.execute(_WAITING, {"user": user.id}).scalar_one()
        most = service.settings.max_pending
        if user.id != service.admin.id and waiting + len(batch) > most:
            raise TooMany(f"You have {waiting} submissions waiting, and may have at most {most}.", 5)
        common = {
            "user_id": user.id,
            "status": Status.QUEUED,
            "rejudges": 0,
            "attempts": 0,
            "created_at": now(),
        }
        rows = [
            {
                "problem": each.problem,
                "problem_version": live[each.problem].version,
                "language": each.language,
            }
            | common
            for each in batch
        ]
        ids = sorted(connection.scalars(_INSERT, rows))  # they count up in the order of the rows
        stored = list(zip(ids, batch, strict=True))
        connection.execute(
            contents.insert(), [{"id": id, "source": each.source.encode()} for id, each in stored]
        )
        tickets = [Ticket(id, user.id, each.language, False) for id, each in stored]
        service.queue.enqueue(connection, tickets, waiting)
    return ids


def rejudge(service: Service, slug: str) -> int:
    """Queues every submission to the problem again, on its live version and behind all fresh ones."""
    with service.database.write() as connection:
        live = live_version(connection, slug, even_unlisted=True)
        forgotten = dict.fromkeys(("verdict", "score", "time_ms", "memory_kb", "mistake", "judged_at"))
        theirs = submissions.c.problem == slug
        # In the order in which workers lock them, or the two could deadlock.
        in_order = sa.select(submissions.c.id).where(theirs).order_by(submissions.c.id)
        connection.execute(in_order.with_for_update(key_share=True)).all()
        rows = connection.execute(
            submissions.update()
            .where(theirs)
            .values(status=Status.QUEUED, problem_version=live.version, attempts=0, **forgotten)
            .values(rejudges=submissions.c.rejudges + 1)
            .returning(submissions.c.id, submissions.c.user_id, submissions.c.language)
        ).all()
        _recount(connection, slug)
        service.queue.enqueue(
            connection, sorted(Ticket(id, owner, language, True) for id, owner, language in rows), 0
        )
    return len(rows)


def get_submissions(service: Service, user: User, ids: Sequence[int], language: str) -> list[Submission]:
    """In the order of `ids`. Another user's is not found, except by an admin."""
    query = _WHOLE if user.is_admin else _WHOLE.where(submissions.c.user_id == user.id)
    with service.database.read() as connection:
        rows = {
            row.id: row for row in connection.execute(query, {"ids": [id for id in ids if 0 < id <= MAX_ID]})
        }
    if missing := set(ids) - rows.keys():
        raise NotFound(f"You have no submission {min(missing)}.")
    return [_submission(rows[id], language) for id in ids]


def get_submission(service: Service, user: User, id: int, language: str) -> Submission:
    return get_submissions(service, user, [id], language)[0]


def pending_among(service: Service, ids: Sequence[int]) -> set[int]:
    with service.database.read() as connection:
        rows = connection.execute(
            sa.select(submissions.c.id, submissions.c.verdict).where(BY_IDS), {"ids": ids}
        )
        return {id for id, verdict in rows if verdict is None}


def queue_depth(service: Service) -> int:
    with service.database.read() as connection:
        return connection.execute(sa.select(sa.func.count()).where(IS_PENDING)).scalar_one()


def list_submissions(
    service: Service,
    owner: User | None,
    problem: str | None,
    verdict: Verdict | None,
    cursor: int | None,
    limit: int,
) -> Page[SubmissionSummary]:
    """Newest first. With no owner it lists everyone's, which is for admins."""
    filters = {"user_id": owner and owner.id, "problem": problem, "verdict": verdict and verdict.value}
    query = _SUMMARIES.where(*(submissions.c[column] == value for column, value in filters.items() if value))
    if cursor is not None:
        query = query.where(submissions.c.id < cursor)
    with service.database.read() as connection:
        rows = connection.execute(query.order_by(submissions.c.id.desc()).limit(limit + 1))
        found = [SubmissionSummary(**row._mapping) for row in rows]
    return Page[SubmissionSummary].of(found, limit, lambda submission: submission.id)


def _recount(connection: sa.Connection, slug: str) -> None:
    """Not simply zero: on PostgreSQL, a new submission may have been judged since the rejudge began."""
    this = problems.c.slug == slug
    connection.execute(sa.select(problems.c.slug).where(this).with_for_update(key_share=True)).one()
    count = sa.select(sa.func.count()).where(submissions.c.problem == slug)
    judged = count.where(submissions.c.verdict != Verdict.JE.value).scalar_subquery()
    accepted = count.where(submissions.c.verdict == Verdict.AC.value).scalar_subquery()
    connection.execute(problems.update().where(this).values(submissions=judged, accepted=accepted))


def _submission(row: sa.Row[Any], language: str) -> Submission:
    # A submission that is queued again still has its old result stored.
    findings = Findings() if row.status == Status.QUEUED else Findings.model_validate_json(row.result)
    return Submission(
        **{**row._mapping, "source": row.source.decode()},
        message=findings.message,
        hint=HintView.of(findings.hint, language),
        cases=findings.cases,
    )
