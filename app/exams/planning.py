"""A teacher sets, edits, rejudges, releases and deletes an exam."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from app.access.rights import Right, edits, rights_to
from app.accounts.logic import find_users, name_key
from app.accounts.memberships import (
    live_classes,
    not_its_teacher,
    own_classes,
    pupils_in,
    require_open,
    staffed_classes,
)
from app.accounts.schemas import User
from app.accounts.tables import IS_PUPIL, Role, users
from app.core.database import Database
from app.core.errors import Conflict, Forbidden, Invalid, NotFound
from app.core.failures import about
from app.core.translation import translate
from app.exams import lab
from app.exams.changes import announce, note_work, settle_times
from app.exams.consequences import Consequences, compare, snapshot
from app.exams.lookup import ExamRow, classes_of, find_exam, find_own_exam, problems_of, pupils_of
from app.exams.participants import BACKWARDS
from app.exams.plans import Audience, insert_plan, load_plan, update_plan
from app.exams.schemas import ExamChange, ExamPlan, SavedExam
from app.problems.catalog import Catalog, find_live, no_such_problem
from app.problems.tables import IS_PUBLIC, problems
from app.queue.hub import Hub
from app.queue.queue import Queue
from app.seats import EXAM_CHANGED, Feedback, Rules
from app.seats.drawing import seating
from app.seats.staffing import staffs
from app.seats.tables import exam_problems, exams, seats
from app.submissions import logic as submitting
from app.submissions import state
from app.submissions.tables import submissions
from judge.model.messages import Message, msg

_ANOTHERS_EXAM = msg("anothers_exam", "an exam of another class")


class Edit(NamedTuple):
    """Who is changing an exam, and how far to go."""

    viewer: User
    locale: str
    now: datetime
    catalog: Catalog
    languages: Collection[str]  # those that the judge offers now
    dry_run: bool = False
    is_confirmed: bool = False


class Headcount(NamedTuple):
    """How many pupils an exam for everyone would admit now."""

    made_by_staff: int
    self_registered: int


def count_pupils(database: Database) -> Headcount:
    counts = sa.select(sa.func.count(), sa.func.count().filter(users.c.self_registered)).where(IS_PUPIL)
    with database.read() as connection:
        everyone, self_registered = connection.execute(counts).one()
    return Headcount(everyone - self_registered, self_registered)


def get_plan(catalog: Catalog, viewer: User, slug: str, locale: str) -> SavedExam:
    with catalog.database.read() as connection:
        return _saved(connection, catalog, viewer, slug, locale)


def put_exam(database: Database, hub: Hub, slug: str, plan: ExamPlan, edit: Edit) -> tuple[SavedExam, bool]:
    """Creates or replaces an exam, and says whether it is new. Starts, extra time and work are kept."""
    with seating(database) as connection:
        if taken := connection.execute(sa.select(exams.c.owner_id).filter_by(slug=slug)).first():
            if taken.owner_id:
                raise Conflict(msg("exam_slug_is_mock", "A mock paper has this slug. Choose another."))
            return _update(
                connection, hub, find_own_exam(connection, edit.viewer, slug, lock=True), plan, edit
            ), False
        edited = _check_plan(connection, edit, plan, None)
        audience = _audience(connection, edit.viewer, plan, None, edit.now)
        exam_id = insert_plan(connection, slug, plan, audience, edited, author_id=edit.viewer.owner_id)
        settle_times(connection, exam_id)
        return _finish(connection, hub, exam_id, slug, edit, []), not edit.dry_run


def change_exam(database: Database, hub: Hub, slug: str, change: ExamChange, edit: Edit) -> SavedExam:
    with seating(database) as connection:
        old = find_own_exam(connection, edit.viewer, slug, lock=True)
        return _update(
            connection, hub, old, load_plan(connection, old).model_copy(update=change.values()), edit
        )


def delete_exam(database: Database, hub: Hub, viewer: User, slug: str) -> None:
    with seating(database) as connection:
        remove(connection, hub, find_own_exam(connection, viewer, slug, lock=True).id)


def remove(connection: sa.Connection, hub: Hub, exam_id: int) -> None:
    """Deletes a locked exam. Its submissions stay, as practice."""
    state.detach_from_exam(connection, exam_id)
    connection.execute(exams.delete().filter_by(id=exam_id))
    hub.publish(connection, EXAM_CHANGED, [exam_id])


def rejudge(catalog: Catalog, queue: Queue, hub: Hub, viewer: User, slug: str, problem: str | None) -> int:
    """Judges an exam's submissions again, to one of its problems or to all."""
    with catalog.database.read() as connection:
        exam_id = find_own_exam(connection, viewer, slug).id
        slugs = [each.problem for each in problems_of(connection, exam_id)]
    if problem and problem not in slugs:
        raise no_such_problem(problem)
    theirs = submissions.c.exam_id == exam_id
    return sum(
        submitting.rejudge(catalog, queue, hub, each, theirs) for each in ([problem] if problem else slugs)
    )


def release(database: Database, viewer: User, slug: str, now: datetime) -> int:
    """Makes an exam's problems public, and counts those that were not."""
    with database.write() as connection:
        exam = find_own_exam(connection, viewer, slug, lock=True)
        slugs = [each.problem for each in problems_of(connection, exam.id)]
        secret = problems.c.slug.in_(slugs) & ~IS_PUBLIC
        others = sa.select(problems.c.slug).where(secret, ~edits(viewer, problems.c.slug))
        if not_own := sorted(connection.scalars(others)):
            raise Forbidden(
                msg(
                    "release_not_own",
                    "Nothing was released, since these problems are not yours: {slugs}.",
                    slugs=not_own,
                )
            )
        unfinished = (
            sa.select(sa.case((staffs(viewer), exams.c.title)))
            .select_from(exams.join(exam_problems).join(problems))
            .where(secret | (exams.c.id == exam.id), exams.c.owner_id.is_(None), exams.c.last_over_at > now)
        )
        if titles := sorted(set(connection.scalars(unfinished)), key=str):
            raise Conflict(
                msg(
                    "release_too_early",
                    "Nothing was released, since these problems are in exams that are not over: {titles}.",
                    titles=[title or _ANOTHERS_EXAM for title in titles],
                )
            )
        released = problems.update().where(~IS_PUBLIC).values(listed=True, hidden=False)
        # One at a time and in order, as a worker locks them.
        return sum(connection.execute(released.filter_by(slug=each)).rowcount for each in sorted(slugs))


def _update(connection: sa.Connection, hub: Hub, old: ExamRow, plan: ExamPlan, edit: Edit) -> SavedExam:
    viewer, now = edit.viewer, edit.now
    edited, audience = (
        _check_plan(connection, edit, plan, old),
        _audience(connection, viewer, plan, old, now),
    )
    note_work(connection, old.id)
    before = snapshot(connection, old.id)
    update_plan(connection, old, plan, audience, edited, now)
    if not (audience.class_ids or viewer.is_admin):  # with no class, it would be nobody's
        connection.execute(exams.update().filter_by(id=old.id).values(author_id=viewer.id))
    settle_times(connection, old.id)
    found = compare(before, snapshot(connection, old.id), now)
    has_work = any(seat.has_worked for seat in before.seats.values())
    if not (edit.is_confirmed or edit.dry_run) and _is_unasked(found, old, plan, has_work, now):
        raise Conflict(
            msg(
                "edit_unconfirmed",
                "Nothing was saved. {consequences} If you mean that, send it again with ?confirm=true.",
                consequences=" ".join(translate(each, edit.locale) for each in found.describe()),
            )
        )
    return _finish(connection, hub, old.id, old.slug, edit, found.describe())


def _is_unasked(found: Consequences, old: ExamRow, plan: ExamPlan, has_work: bool, now: datetime) -> bool:
    """Whether an edit takes starts or seats that its fields do not name, which no later edit gives back."""
    is_postponed = old.opens_at <= now < plan.opens_at
    loses_seats = found.removed and old.opens_at <= now and (old.for_everyone or is_postponed)
    return bool(found.restarted or loses_seats or (is_postponed and has_work and found.describe()))


def _finish(
    connection: sa.Connection, hub: Hub, exam_id: int, slug: str, edit: Edit, consequences: list[Message]
) -> SavedExam:
    saved = _saved(connection, edit.catalog, edit.viewer, slug, edit.locale)
    saved.consequences = [translate(each, edit.locale) for each in consequences]
    if edit.dry_run:
        connection.rollback()
    else:
        announce(connection, hub, exam_id)
    return saved


def _check_plan(connection: sa.Connection, edit: Edit, plan: ExamPlan, old: ExamRow | None) -> set[str]:
    """Returns the problems that the viewer may change. Of the others, they may add only public ones."""
    viewer = edit.viewer
    lab.check_plan(plan, old.addresses if old else (), [*edit.languages, *(old.languages if old else ())])
    if plan.closes_at <= plan.opens_at:
        raise Invalid(about("closes_at", BACKWARDS))
    if plan.freeze_min and plan.rules != Rules.ICPC:
        raise Invalid(
            about("freeze_min", msg("freeze_needs_icpc", "must be 0, except under the ICPC's rules"))
        )
    had = {each.problem for each in problems_of(connection, old.id)} if old else set()
    try:
        facts = {each.problem: find_live(connection, each.problem)[1] for each in plan.problems}
    except NotFound as error:
        raise (Invalid(error.message) if viewer.is_admin else error) from None
    edited = {slug for slug, right in rights_to(connection, viewer, facts).items() if right is Right.EDIT}
    for slug in facts.keys() - had - edited:
        if not facts[slug].is_public:
            raise no_such_problem(slug)
    return edited


def _audience(
    connection: sa.Connection, viewer: User, plan: ExamPlan, old: ExamRow | None, now: datetime
) -> Audience:
    named = sa.select(seats.c.user_id).where(seats.c.exam_id == (old.id if old else 0), seats.c.named)
    user_ids = _named_users(connection, viewer, plan.participants or [], named)
    class_ids = _named_classes(
        connection, viewer, plan.classes, classes_of(connection, old.id) if old else {}
    )
    if class_ids:
        return Audience(user_ids, class_ids)
    if plan.participants is not None:
        # A name that is added once an exam for everyone has opened is a latecomer's.
        stays = old and old.for_everyone and (old.opens_at <= now or connection.scalar(named))
        return Audience(user_ids, is_everyone=bool(stays))
    if viewer.is_admin:
        return Audience([], is_everyone=True)
    if plan.open_to_all:
        raise Forbidden(msg("open_to_all_by_admin", "Only an admin may open an exam to all."))
    return Audience([], live_classes(connection, viewer).values())


def _named_users(
    connection: sa.Connection, viewer: User, usernames: list[str], had: sa.Select[int]
) -> list[int]:
    is_own = users.c.id.in_(pupils_in(staffed_classes(viewer, Role.TEACHER))) | users.c.id.in_(had)
    found = find_users(connection, usernames, sa.true() if viewer.is_admin else is_own)
    if unknown := [name for name in usernames if name_key(name) not in found][:20]:
        if viewer.is_admin:
            raise Invalid(msg("participants_unknown", "There are no such users: {names}.", names=unknown))
        raise Forbidden(msg("participants_not_own", "These are not pupils of yours: {names}.", names=unknown))
    return [user.id for user in found.values()]


def _named_classes(
    connection: sa.Connection, viewer: User, names: list[str], had: dict[str, int]
) -> set[int]:
    own = own_classes(connection, viewer)
    if unknown := sorted(name for name in names if name not in own or not own[name].is_taught):
        if viewer.is_admin:
            raise Invalid(msg("classes_unknown", "There are no such classes: {names}.", names=unknown[:20]))
        raise not_its_teacher(unknown[0])
    return {had.get(name) or require_open(own[name]) for name in names}


def _saved(connection: sa.Connection, catalog: Catalog, viewer: User, slug: str, locale: str) -> SavedExam:
    """Of an exam that several classes share, each one's staff learn only of their own."""
    exam = find_exam(connection, viewer, slug)
    plan, pupils = load_plan(connection, exam), pupils_of(exam.id, viewer)
    admitted = connection.execute(pupils.with_only_columns(sa.func.count())).scalar_one()
    if not exam.may_change:
        own = own_classes(connection, viewer)
        plan.classes = [name for name in plan.classes if name in own]
        plan.participants = sorted(row.username for row in connection.execute(pupils.where(seats.c.named)))
    warnings = [*_warnings(connection, plan, exam, admitted), *lab.warnings(connection, catalog, plan)]
    return SavedExam(
        **vars(plan),
        **{name: getattr(exam, name) for name in ("slug", "over_at", "for_everyone", "may_change")},
        admitted=admitted,
        warnings=[translate(warning, locale) for warning in warnings],
    )


def _warnings(connection: sa.Connection, plan: ExamPlan, exam: ExamRow, admitted: int) -> Iterator[Message]:
    for each in plan.problems:
        if find_live(connection, each.problem)[1].is_public:
            yield msg(
                "exam_problem_public",
                "{slug} is public: anyone can read it beforehand, and get its hints from another account.",
                slug=each.problem,
            )
    if exam.for_everyone and not (admitted or plan.open_to_all):
        yield msg(
            "exam_admits_nobody",
            "No pupil is admitted. Import a roster, name the pupils, or admit self-registered accounts.",
        )
    if exam.for_everyone and plan.participants:
        yield msg(
            "exam_stays_for_everyone",
            "It opened for everyone, so the pupils whom you name are added to those.",
        )
    if plan.open_scoreboard and plan.feedback == Feedback.SAMPLES:
        yield msg("exam_scoreboard_waits", "Scores are withheld, so the scoreboard opens only at the end.")
