"""Submitting, cancelling and rejudging."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.errors import Conflict, Forbidden, TooMany, Unauthenticated
from app.core.settings import Settings
from app.problems.catalog import Catalog, Version, live_version
from app.queue.hub import DONE, TAKEN_BACK, USER_STOPPED, Hub
from app.queue.queue import Queue, Ticket
from app.seats import announce_problem
from app.submissions import state
from app.submissions.admission import Destination, admit, require_exam_language
from app.submissions.answers import regrade, store_answers
from app.submissions.progress import read_progress
from app.submissions.reading import find_submission
from app.submissions.schemas import NewSubmission
from app.submissions.tables import IS_PENDING, submissions
from judge.checking.programs import languages_to_judge
from judge.grading import result_of
from judge.model.messages import msg
from judge.model.results import Result, Verdict

_IS_NO_REJUDGE = submissions.c.rejudges == 0
_WAITING = sa.select(sa.func.count()).where(
    IS_PENDING, _IS_NO_REJUDGE, submissions.c.user_id == sa.bindparam("user")
)


def submit(
    catalog: Catalog,
    queue: Queue,
    limits: UserLimits,
    user: User,
    batch: Sequence[NewSubmission],
    arrived_at: datetime,
) -> list[int]:
    """Stores all or none, and returns their ids once they are on disk."""
    limits.spend_submission(user)
    programs = [each for each in batch if each.answers is None]
    if programs:
        queue.require_languages(each.language for each in programs)
    settings, sources = limits.settings, [each.source.encode() for each in programs]
    with catalog.database.write() as connection:
        if not user.is_trusted:
            _require_room(connection, settings, user, sources)
        elif any(each.exam or each.answers is not None for each in batch):
            state.lock_users(connection, [user.id])
        destinations = [Destination(each.problem, each.exam) for each in programs]
        counts = Counter(destinations)  # answers to a quiz use no attempt and no allowance
        admitted = {
            to: admit(connection, settings, user, to, counts[to], arrived_at)
            for to in dict.fromkeys(Destination(each.problem, each.exam) for each in batch)
        }
        new = []
        for each, to, source in zip(programs, destinations, sources, strict=True):
            version, exam_id, late, under_exam, allowed = admitted[to]
            require_exam_language(allowed, each.language)
            catalog.require_language(version, each.language, queue)
            new.append(state.New(version, each.language, source, exam_id, late, under_exam))
        tickets = with_tool_languages(
            catalog, state.create(connection, user.id, new, arrived_at) if new else []
        )
        for languages in {ticket.languages for ticket in tickets if len(ticket.languages) > 1}:
            queue.require_worker_with(languages)
        if tickets:
            queue.enqueue(connection, tickets)
        queued = iter(tickets)
        return [
            next(queued).id
            if each.answers is None
            else store_answers(
                connection, catalog, user, each, admitted[Destination(each.problem, each.exam)], arrived_at
            )
            for each in batch
        ]


def rejudge(catalog: Catalog, queue: Queue, hub: Hub, slug: str, *conditions: sa.ColumnElement[bool]) -> int:
    """Queues the submissions to the problem again, on its live version and in the background."""
    if catalog.problem(catalog.live(slug)).questions:
        return regrade(catalog, slug, everything=True)
    with catalog.database.write() as connection:
        tickets = state.queue_again(connection, live_version(connection, slug), *conditions)
        queue.enqueue(connection, with_tool_languages(catalog, tickets))
    with catalog.database.write() as connection:  # apart, since exams are locked before submissions
        announce_problem(connection, hub, slug)
    return len(tickets)


def with_tool_languages(catalog: Catalog, tickets: Sequence[Ticket]) -> list[Ticket]:
    """The tickets, each asking too for the language of its problem's checker or interactor."""
    versions = {ticket.problem for ticket in tickets}
    needs = {each: languages_to_judge(catalog.problem(Version(*each))) if each else () for each in versions}
    return [ticket._replace(tool_languages=tuple(needs[ticket.problem])) for ticket in tickets]


def cancel(catalog: Catalog, hub: Hub, viewer: User, id: int) -> None:
    """Ends a submission with the cases that have finished. One that is done stays as it is."""
    with catalog.database.write() as connection:
        if (author := find_submission(connection, viewer, id).user_id) != viewer.id and not viewer.is_admin:
            raise Forbidden(msg("cancel_anothers", "Only its author or an admin may cancel a submission."))
        state.lock_users(connection, [author])
        pending = state.lock_pending(connection, submissions.c.id == id)
        if any(each.rejudges for each in pending) and not viewer.is_admin:
            raise Conflict(
                msg("cancel_rejudge", "This submission is being rejudged, which only an admin may cancel.")
            )
        _end(connection, catalog, hub, pending)


def cancel_all(
    connection: sa.Connection, catalog: Catalog, hub: Hub, user_id: int, *conditions: sa.ColumnElement[bool]
) -> list[int]:
    """Ends a user's runs and unfinished submissions, and returns the latter. A rejudge is not their work."""
    state.lock_users(connection, [user_id])
    pending = state.lock_pending(connection, submissions.c.user_id == user_id, _IS_NO_REJUDGE, *conditions)
    _end(connection, catalog, hub, pending)
    hub.publish(connection, USER_STOPPED, [user_id])
    return [each.id for each in pending]


def _end(connection: sa.Connection, catalog: Catalog, hub: Hub, pending: Sequence[state.Pending]) -> None:
    for start in range(0, len(pending), 1000):
        results = {each: _result_so_far(connection, catalog, each) for each in pending[start : start + 1000]}
        ids = [each.id for each in state.record_results(connection, results)]
        hub.publish(connection, DONE, ids)
        hub.publish(connection, TAKEN_BACK, ids)


def _result_so_far(connection: sa.Connection, catalog: Catalog, submission: state.Pending) -> Result:
    """It lists only the cases that finished, so that cancelling thousands stores next to nothing."""
    progress, _ = read_progress(connection, submission.id)
    if not progress.cases:
        return Result(verdict=Verdict.SK, finished={})
    failure = progress.first_failure
    result = result_of(catalog.problem(submission.problem), progress.cases, failure.hint if failure else None)
    verdict = Verdict.SK if result.verdict is Verdict.AC else result.verdict
    return result.model_copy(update={"verdict": verdict, "cases": [], "finished": progress.cases})


def _require_room(
    connection: sa.Connection, settings: Settings, user: User, sources: Sequence[bytes]
) -> None:
    """Locks the user's row, so that their requests are counted one after another."""
    if not (row := state.lock_users(connection, [user.id]).get(user.id)):
        raise Unauthenticated(msg("account_deleted", "This account has been deleted."))
    waiting, most = connection.execute(_WAITING, {"user": user.id}).scalar_one(), settings.max_pending
    if waiting + len(sources) > most:
        raise TooMany(
            msg(
                "too_many_pending",
                "You have {waiting} submissions waiting, and may have at most {most}.",
                waiting=waiting,
                most=most,
            ),
            5,
        )
    if row.stored_bytes + sum(map(len, sources)) > settings.max_stored_bytes:
        raise Forbidden(
            msg(
                "storage_spent",
                "Your submissions may take up at most {size} MB. Ask an admin for more room.",
                size=settings.max_stored_mb,
            )
        )
