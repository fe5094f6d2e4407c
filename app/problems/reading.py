"""Problems as a learner may see them. Nothing of a hidden case passes through here."""

import re
import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import sqlalchemy as sa
from cachetools import LRUCache

from app.access import Access, restricted_problems, unscored_problems, withheld_count
from app.access.rights import edits, examines
from app.access.tables import editors
from app.accounts.schemas import User
from app.core.database import Database, now, rows_at_once
from app.core.errors import NotFound
from app.core.schemas import Page
from app.core.translation import translate
from app.problems import SLUG_PATTERN
from app.problems.catalog import Catalog, Version, open_live, visibility_of
from app.problems.previews import Preview, Summary, public_images
from app.problems.schemas import (
    ProblemDetail,
    ProblemFilters,
    ProblemSummary,
    ProblemView,
    QuestionView,
    SampleView,
    Stats,
)
from app.problems.searching import matches
from app.problems.tables import IS_PUBLIC, IS_SOLVED, previews, problems, tags, versions
from app.queue.queue import Queue
from app.seats import Feedback, InLab
from app.seats.tables import exam_problems
from judge.languages import has_one_of, missing_language
from judge.model.messages import msg
from judge.model.problem import Problem, in_locale
from judge.packages.markdown import shown_images

_Fields = dict[str, Any]

_PAGE_BYTES = 4 * 1024 * 1024
_SHORT_BYTES = 16_000  # of a preview
_LOOKAHEAD = 20  # for a next problem, past those that this judge has no language for
_WITHHELD = [
    withheld_count(name, problems.c.slug).label(f"withheld_{name}") for name in ("submissions", "accepted")
]
_IS_OWN = sa.exists().where(editors.c.user_id == sa.bindparam("user"), editors.c.problem == problems.c.slug)
_SHOWN = problems.c["slug", "version", "listed", "hidden", "submissions", "accepted", "summary"]
_ALL = sa.select(*_SHOWN, IS_SOLVED.label("solved"), _IS_OWN.label("is_own"), *_WITHHELD)
_ONE = _ALL.add_columns(previews.c.body).join(previews).where(problems.c.slug == sa.bindparam("slug"))
_REMEMBERED, _REMEMBERING = LRUCache[object, _Fields](256), threading.Lock()
_UNFILTERED = ProblemFilters()


class Totals(NamedTuple):
    listed: int
    solved: int


def list_summaries(
    database: Database,
    user: User | None,
    locale: str,
    search: str,
    cursor: str,
    limit: int,
    filters: ProblemFilters = _UNFILTERED,
    *,
    shown: sa.ColumnElement[bool] | None = None,
) -> Page[ProblemSummary]:
    """A page of the problems that match the search, among those `shown` or else the user's usual list."""
    with database.read() as connection:
        shown = (_is_shown(user) if shown is None else shown) & _passes(connection, user, filters)
        found = _summaries(connection, user, locale, _page_query(shown, search, cursor, limit))
    return Page[ProblemSummary].of(found, limit, lambda problem: problem.slug)


def list_problems(
    database: Database,
    user: User | None,
    locale: str,
    search: str,
    cursor: str,
    limit: int,
    filters: ProblemFilters = _UNFILTERED,
) -> Page[ProblemView]:
    """A page of problems with their statements and samples. It ends early when those are long."""
    with database.read() as connection:
        shown = _is_shown(user) & _passes(connection, user, filters)
        query = _page_query(shown, search, cursor, limit).add_columns(previews.c.size).join(previews)
        found = rows_at_once(connection, query, _viewer(user))
        fitting = sum(total <= _PAGE_BYTES for total in accumulate(row.size for row in found))
        rows = found[: max(1, min(limit, fitting))]
        texts = _previews(connection, database, rows, locale)
        restricted = restricted_problems(connection, user, now())
    items = [
        ProblemView(**_summary_fields(row, user, locale, restricted.get(row.slug)), **text)
        for row, text in zip(rows, texts, strict=True)
    ]
    return Page[ProblemView](items=items, next=rows[-1].slug if len(found) > len(rows) else None)


def built_in_summaries(
    database: Database, user: User | None, locale: str, slugs: Collection[str]
) -> dict[str, ProblemSummary]:
    """Those of these problems that are public and began as built-in ones, by slug."""
    began_built_in = sa.exists().where(
        versions.c.slug == problems.c.slug, versions.c.version == 1, versions.c.built_in
    )
    query = _ALL.where(problems.c.slug.in_(slugs), IS_PUBLIC, began_built_in)
    with database.read() as connection:
        return {each.slug: each for each in _summaries(connection, user, locale, query)}


def next_unsolved(
    database: Database, queue: Queue, user: User, locale: str, slug: str
) -> ProblemSummary | None:
    """The first public problem after this one that the user has yet to solve, and can on this judge."""
    offered = queue.language_names()
    with database.read() as connection:
        unsolved = _ALL.where(IS_PUBLIC, ~_is_known_solved(connection, user)).order_by(problems.c.slug)
        for part in (problems.c.slug > slug, problems.c.slug < slug):
            for each in _summaries(connection, user, locale, unsolved.where(part).limit(_LOOKAHEAD)):
                if has_one_of(each.only_languages, offered):
                    return each
    return None


def commonest_tags(database: Database, user: User | None, limit: int) -> list[str]:
    query = sa.select(tags.c.tag).join(problems).where(_is_shown(user)).group_by(tags.c.tag)
    with database.read() as connection:
        return list(connection.scalars(query.order_by(sa.func.count().desc(), tags.c.tag).limit(limit)))


def count_problems(database: Database, user: User) -> Totals:
    listed = sa.select(sa.func.count()).select_from(problems).where(_is_shown(user))
    with database.read() as connection:
        solved = listed.where(_is_known_solved(connection, user))
        both = sa.select(listed.scalar_subquery(), solved.scalar_subquery())
        return Totals(*connection.execute(both, _viewer(user)).one())


def busiest_titles(
    database: Database, shown: sa.ColumnElement[bool], locale: str, limit: int, also: Sequence[str] = ()
) -> dict[str, str]:
    """Titles by slug, of the `limit` problems with the most submissions and of those in `also`."""
    titles = sa.select(problems.c.slug, problems.c.summary).where(shown)
    busiest = titles.order_by(problems.c.submissions.desc(), problems.c.slug).limit(limit)
    named = titles.where(problems.c.slug.in_([slug for slug in also if re.fullmatch(SLUG_PATTERN, slug)]))
    with database.read() as connection:
        summaries = {
            slug: summary for query in (busiest, named) for slug, summary in connection.execute(query)
        }
    return {
        slug: in_locale(Summary.model_validate_json(summaries[slug]).title, locale)
        for slug in sorted(summaries)
    }


def titles_of(connection: sa.Connection, slugs: Collection[str], locale: str) -> dict[str, str]:
    rows = connection.execute(
        sa.select(problems.c.slug, problems.c.summary).where(problems.c.slug.in_(slugs))
    )
    return {slug: in_locale(Summary.model_validate_json(summary).title, locale) for slug, summary in rows}


def edited_by(user: User) -> sa.ColumnElement[bool]:
    return edits(user, problems.c.slug)


def known_to(user: User | None) -> sa.ColumnElement[bool]:
    """The public problems and, for staff, those that they may change or that are in their exams."""
    if isinstance(user, InLab):
        return problems.c.slug.in_(sa.select(exam_problems.c.problem).filter_by(exam_id=user.exam_id))
    if user is None or not user.is_staff:
        return IS_PUBLIC
    return sa.true() if user.is_admin else IS_PUBLIC | edited_by(user) | examines(user, problems.c.slug)


def slugs_not_public(database: Database, user: User, limit: int) -> list[str]:
    """The user's hidden problems, and after them the unlisted ones."""
    query = sa.select(problems.c.slug).where(~IS_PUBLIC, edited_by(user))
    query = query.order_by(problems.c.listed.desc(), problems.c.slug)
    with database.read() as connection:
        return list(connection.scalars(query.limit(limit)))


def get_problem(catalog: Catalog, queue: Queue, user: User | None, locale: str, slug: str) -> ProblemDetail:
    row, problem, access = _open(catalog, user, slug)
    revealed = access.sees_solution(problem.reveal, bool(row.solved))
    runner = catalog.grader(Version(slug, row.version)).runner
    known = [name for name in queue.language_names() if runner.allows(name)]
    missing = missing_language(problem.languages, known)
    starters = {"python": problem.python_starter} | problem.starters
    reference = problem.reference.source if revealed and problem.reference else None
    return ProblemDetail(
        **_summary_fields(row, user, locale, access.feedback),
        **_preview_fields(row.body, locale),
        questions=[QuestionView.asking(each, locale) for each in problem.questions],
        credit=problem.credit,
        output_limit_mb=problem.output_limit_mb,
        comparison=problem.comparison,
        function=problem.function,
        input_file=problem.input_file,
        output_file=problem.output_file,
        interactive=problem.interactive,
        groups=list(problem.groups),
        case_count=len(problem.cases or problem.questions),
        languages=[name for name in problem.languages or known if name in known],
        unavailable=translate(missing, locale) if missing else None,
        starter=in_locale(problem.python_starter, locale),
        starters={name: in_locale(code, locale) for name, code in starters.items() if code},
        pitfalls=in_locale(problem.pitfalls, locale) if access.gets_help else "",
        reveal=problem.reveal,
        revealed=revealed,
        editorial=(in_locale(problem.editorial, locale) or None) if revealed else None,
        reference=reference.text if reference else None,
        reference_language=reference.language if reference else None,
    )


def get_image(catalog: Catalog, user: User | None, slug: str, name: str) -> bytes:
    """An image that a public text shows, or any of the problem's once its editorial is revealed."""
    row, problem, access = _open(catalog, user, slug)
    shown = set(problem.images)
    if not access.sees_solution(problem.reveal, bool(row.solved)):
        shown.intersection_update(Preview.model_validate_json(row.body).images)
    if problem.pitfalls and not access.gets_help:
        shown &= public_images(problem, with_pitfalls=False)
    if access.sees_key:
        shown |= shown_images(each.explanation for each in problem.questions).names & problem.images.keys()
    if name not in shown:
        raise NotFound(
            msg("image_missing", "The problem {slug} has no image {name!r}.", slug=slug, name=name)
        )
    return catalog.store.read(problem.images[name])


def _open(catalog: Catalog, user: User | None, slug: str) -> tuple[sa.Row[Any], Problem, Access]:
    """A problem's row and live version if the user may open it, and what they may see of it."""
    with catalog.database.read() as connection:
        _, access = open_live(connection, user, slug, now())
        row = connection.execute(_ONE, _viewer(user) | {"slug": slug}).one()
    return row, catalog.problem(Version(slug, row.version)), access


def _viewer(user: User | None) -> dict[str, object]:
    return {"user": user.id if user else 0}


def _summaries(
    connection: sa.Connection, user: User | None, locale: str, query: sa.Select[Any]
) -> list[ProblemSummary]:
    rows = rows_at_once(connection, query, _viewer(user))
    restricted = restricted_problems(connection, user, now())
    return [ProblemSummary(**_summary_fields(row, user, locale, restricted.get(row.slug))) for row in rows]


def _is_known_solved(connection: sa.Connection, user: User | None) -> sa.ColumnElement[bool]:
    """While an exam withholds its verdicts, a problem counts as unsolved."""
    return IS_SOLVED & problems.c.slug.not_in(unscored_problems(connection, user, now()))


def _passes(connection: sa.Connection, user: User | None, filters: ProblemFilters) -> sa.ColumnElement[bool]:
    conditions: list[sa.ColumnElement[bool]] = []
    if filters.tag:
        conditions.append(sa.exists().where(tags.c.slug == problems.c.slug, tags.c.tag == filters.tag))
    if filters.difficulty:
        conditions.append(problems.c.difficulty == filters.difficulty)
    if filters.style:
        conditions.append(problems.c.style == filters.style)
    if filters.solved is not None:
        is_solved = _is_known_solved(connection, user)
        conditions.append(is_solved if filters.solved else ~is_solved)
    return sa.and_(sa.true(), *conditions)


def _page_query(shown: sa.ColumnElement[bool], search: str, cursor: str, limit: int) -> sa.Select[Any]:
    """One row more than `limit`, which shows whether there is a next page."""
    found = _ALL.where(shown, problems.c.slug > cursor, matches(search))
    return found.order_by(problems.c.slug).limit(limit + 1)


def _is_shown(user: User | None) -> sa.ColumnElement[bool]:
    return IS_PUBLIC | (problems.c.listed & edited_by(user)) if user and user.may_teach else IS_PUBLIC


def _summary_fields(row: Any, user: User | None, locale: str, feedback: Feedback | None) -> _Fields:
    """`feedback` is what an exam allows. Statistics would tell how others fare, and one's own verdict too."""
    judged, accepted = row.submissions, row.accepted
    if feedback not in (None, Feedback.FULL):
        judged = accepted = 0
    elif not (user and (user.is_admin or (user.may_teach and row.is_own))):
        judged, accepted = judged - row.withheld_submissions, accepted - row.withheld_accepted
    rate = round(accepted / judged, 4) if judged else 0
    return _stored_fields(row.summary, locale) | {
        "slug": row.slug,
        "version": row.version,
        "listed": row.listed,
        "visibility": visibility_of(row.hidden),
        "stats": Stats(submissions=judged, accepted=accepted, pass_rate=rate),
        "solved": bool(row.solved) if user and feedback is not Feedback.SAMPLES else None,
    }


@lru_cache(1024)
def _stored_fields(stored: str, locale: str) -> _Fields:
    summary = Summary.model_validate_json(stored)
    own = {"title": in_locale(summary.title, locale), "only_languages": summary.languages}
    return summary.model_dump(exclude={"languages"}) | own


def _previews(
    connection: sa.Connection, database: Database, rows: Sequence[Any], locale: str
) -> list[_Fields]:
    """Short ones are remembered, since reading and parsing them is most of what a list costs."""
    keys = {row.slug: (database, row.slug, row.version, locale) for row in rows}
    with _REMEMBERING:
        found = {slug: _REMEMBERED[key] for slug, key in keys.items() if key in _REMEMBERED}
    if missing := keys.keys() - found.keys():
        query = sa.select(previews.c.slug, previews.c.body).where(previews.c.slug.in_(missing))
        for slug, body in connection.execute(query):
            found[slug] = _preview_fields(body, locale)
            if len(body) <= _SHORT_BYTES:
                with _REMEMBERING:
                    _REMEMBERED[keys[slug]] = found[slug]
    return [found[slug] for slug in keys]


def _preview_fields(body: str, locale: str) -> _Fields:
    preview = Preview.model_validate_json(body)
    samples = [
        SampleView(**vars(sample) | {"explanation": in_locale(sample.explanation, locale)})
        for sample in preview.samples
    ]
    return {"statement": in_locale(preview.statement, locale), "samples": samples}
