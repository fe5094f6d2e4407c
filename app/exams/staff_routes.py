from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.concurrency import run_in_threadpool

from app.access.parameters import ClassInPath
from app.accounts.auth import AS_STAFF, SignedIn, StaffRoute, Teacher
from app.core.database import now
from app.core.downloads import zip_download
from app.core.locale import Locale
from app.core.parts import DatabaseDep
from app.core.schemas import IdCursor, Page, PageSize
from app.exams import lab, marks, notices, participants, planning, reports, similarity, term
from app.exams.schemas import (
    ExamChange,
    ExamMistake,
    ExamPlan,
    ExtraTime,
    Mark,
    NewMark,
    NewNotice,
    Notice,
    Participant,
    PupilsMark,
    SavedExam,
    Sitting,
)
from app.problems.parameters import CatalogDep, NewSlug, Publishing
from app.queue.parameters import HubDep, QueueDep
from app.submissions.arrivals import until_all_stored
from app.submissions.parameters import ProblemFilter
from app.submissions.schemas import Count
from app.submissions.sheets import CSV, Titles

router = APIRouter(prefix="/admin/exams", tags=["admin"], route_class=StaffRoute, dependencies=[AS_STAFF])
term_router = APIRouter(
    prefix="/admin/classes", tags=["classes"], route_class=StaffRoute, dependencies=[AS_STAFF]
)


def _edit(
    viewer: Teacher,
    locale: Locale,
    catalog: CatalogDep,
    queue: QueueDep,
    dry_run: Annotated[bool, Query(description="Only say what the `consequences` would be.")] = False,
    confirm: Annotated[bool, Query(description="Go on even if it erases starts or takes seats.")] = False,
) -> planning.Edit:
    languages = [each.name for each in queue.languages()]
    return planning.Edit(viewer, locale, now(), catalog, languages, dry_run, confirm)


Editing = Annotated[planning.Edit, Depends(_edit)]


@router.put("/{slug}", responses={201: {"model": SavedExam, "description": "A new exam"}})
def put_exam(
    slug: NewSlug, plan: ExamPlan, edit: Editing, database: DatabaseDep, hub: HubDep, response: Response
) -> SavedExam:
    """Creates or replaces an exam. Participants keep their starts, extra time, submissions and marks."""
    saved, is_new = planning.put_exam(database, hub, slug, plan, edit)
    response.status_code = 201 if is_new else 200
    return saved


@router.get("/{slug}")
def get_plan(slug: str, viewer: SignedIn, catalog: CatalogDep, locale: Locale) -> SavedExam:
    return planning.get_plan(catalog, viewer, slug, locale)


@router.patch("/{slug}")
def change_exam(
    slug: str, change: ExamChange, edit: Editing, database: DatabaseDep, hub: HubDep
) -> SavedExam:
    """Changes a part, such as `closes_at`. Work that was already taken still counts."""
    return planning.change_exam(database, hub, slug, change, edit)


@router.delete("/{slug}", status_code=204)
def delete_exam(slug: str, viewer: Teacher, database: DatabaseDep, hub: HubDep) -> None:
    """Its submissions stay, as practice, and its hidden problems stay hidden."""
    planning.delete_exam(database, hub, viewer, slug)


@router.get("/{slug}/participants")
def list_participants(slug: str, viewer: SignedIn, database: DatabaseDep) -> Page[Participant]:
    return Page(items=participants.list_participants(database, viewer, slug, now()))


@router.put("/{slug}/participants/{username}")
def give_seat(
    slug: str,
    username: str,
    viewer: Teacher,
    database: DatabaseDep,
    hub: HubDep,
    given: Sitting | None = None,
) -> Participant:
    """Adds a latecomer or, with `closes_at`, gives a make-up sitting. Nobody else is affected."""
    return participants.give_seat(database, hub, viewer, slug, username, given or Sitting(), now())


@router.patch("/{slug}/participants/{username}", status_code=204)
def give_extra_time(
    slug: str, username: str, given: ExtraTime, viewer: SignedIn, database: DatabaseDep, hub: HubDep
) -> None:
    """Moves one participant's deadline, past the close if need be. If it has passed, it counts from now."""
    participants.give_extra_time(database, hub, viewer, slug, username, given.extra_min, now())


@router.delete("/{slug}/participants/{username}", status_code=204)
def take_seat(slug: str, username: str, viewer: Teacher, database: DatabaseDep, hub: HubDep) -> None:
    """Excuses one pupil: the exam no longer counts in their total."""
    participants.take_seat(database, hub, viewer, slug, username)


@router.delete("/{slug}/participants/{username}/session", status_code=204)
def free_seat(slug: str, username: str, viewer: SignedIn, database: DatabaseDep, hub: HubDep) -> None:
    """Lets a participant in a lab go on at another computer, by starting there. Their clock keeps running."""
    lab.free_seat(database, hub, viewer, slug, username)


@router.get("/{slug}/marks")
def list_marks(slug: str, viewer: SignedIn, database: DatabaseDep) -> Page[PupilsMark]:
    return Page(items=marks.list_marks(database, viewer, slug))


@router.put("/{slug}/marks/{username}/{problem}")
def set_mark(
    slug: str,
    username: str,
    problem: str,
    given: NewMark,
    viewer: SignedIn,
    database: DatabaseDep,
    hub: HubDep,
) -> Mark:
    """The points replace the judge's, and need no submission. Without them, it is only a comment."""
    return marks.set_mark(database, hub, viewer, slug, username, problem, given, now())


@router.delete("/{slug}/marks/{username}/{problem}", status_code=204)
def remove_mark(
    slug: str, username: str, problem: str, viewer: SignedIn, database: DatabaseDep, hub: HubDep
) -> None:
    """The judge's points count again."""
    marks.set_mark(database, hub, viewer, slug, username, problem, NewMark(), now())


@router.post("/{slug}/notices", status_code=201)
def post_notice(slug: str, given: NewNotice, viewer: SignedIn, database: DatabaseDep, hub: HubDep) -> Notice:
    return notices.post_notice(database, hub, viewer, slug, given, now())


@router.delete("/{slug}/notices/{id}", status_code=204)
def withdraw_notice(
    slug: str, id: Annotated[int, Path(ge=0, lt=2**31)], viewer: SignedIn, database: DatabaseDep, hub: HubDep
) -> None:
    notices.withdraw_notice(database, hub, viewer, slug, id)


@router.get("/{slug}/mistakes")
def common_mistakes(slug: str, viewer: SignedIn, catalog: CatalogDep, locale: Locale) -> Page[ExamMistake]:
    return Page(items=reports.common_mistakes(catalog, viewer, slug, locale))


@router.post("/{slug}/rejudge", status_code=202)
def rejudge(
    slug: str,
    viewer: Teacher,
    catalog: CatalogDep,
    queue: QueueDep,
    hub: HubDep,
    problem: ProblemFilter = None,
) -> Count:
    """Judges the exam's submissions again on the live versions, in the background."""
    return Count(count=planning.rejudge(catalog, queue, hub, viewer, slug, problem))


@router.post("/{slug}/release")
def release(slug: str, viewer: Teacher, database: DatabaseDep) -> Count:
    """Makes its problems public. 409 until every exam that has them is over."""
    return Count(count=planning.release(database, viewer, slug, now()))


@router.get("/{slug}/grades", response_class=Response, responses=CSV)
async def export_grades(
    slug: str, viewer: SignedIn, catalog: CatalogDep, hub: HubDep, locale: Locale, titles: Titles = False
) -> Response:
    """Each pupil's points, as CSV for Excel. 409 while a result that could change them is missing."""
    await until_all_stored(catalog.database, hub)
    return await run_in_threadpool(
        lambda: reports.grade_sheet(catalog, viewer, slug, locale).download(titles, locale)
    )


@router.get("/{slug}/sources", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
def export_sources(slug: str, viewer: SignedIn, database: DatabaseDep, publisher: Publishing) -> Response:
    """The source that counts for each problem, in a folder for each pupil. 409 while any is being judged."""
    return zip_download(reports.zip_of_sources(database, publisher.scratch, viewer, slug), f"{slug}-sources")


@router.get("/{slug}/similarity")
async def similar_pairs(
    slug: str,
    viewer: SignedIn,
    catalog: CatalogDep,
    problem: ProblemFilter = None,
    cursor: IdCursor = None,
    limit: PageSize = 1000,
) -> Page[similarity.SimilarPair]:
    """The counted sources that are most alike. It is evidence for a person to weigh, not proof of copying."""
    return await similarity.similar_pairs(catalog, viewer, slug, problem, cursor or 0, limit)


@term_router.get("/{name:path}/term")
def get_term(name: ClassInPath, viewer: SignedIn, database: DatabaseDep) -> term.Term:
    """Pupils by exams, as they stand now, with who has not begun."""
    return term.get_term(database, viewer, name, now())


@term_router.get("/{name:path}/mistakes")
def class_mistakes(
    name: ClassInPath, viewer: SignedIn, catalog: CatalogDep, locale: Locale
) -> Page[term.ClassMistake]:
    """The ten known mistakes that the most of its pupils made."""
    return Page(items=term.common_mistakes(catalog, viewer, name, locale))


@term_router.get("/{name:path}/grades", response_class=Response, responses=CSV)
async def export_term(
    name: ClassInPath,
    viewer: SignedIn,
    catalog: CatalogDep,
    hub: HubDep,
    locale: Locale,
    titles: Titles = False,
) -> Response:
    """Each pupil's points in each exam, and their weighted total in percent. 409 while one could change."""
    await until_all_stored(catalog.database, hub)
    return await run_in_threadpool(
        lambda: term.grade_sheet(catalog, viewer, name, now()).download(titles, locale)
    )
