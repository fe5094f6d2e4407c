"""Reads submissions back. Every read starts from what the caller may see."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from app.access import Access, ProblemFacts, access_to, restricted_problems, seats_for, unscored_problems
from app.access.rights import rights_to
from app.access.users import in_class
from app.accounts.logic import matching_ids
from app.accounts.memberships import has_known
from app.accounts.schemas import User
from app.accounts.tables import IS_PUPIL, users
from app.core.database import MAX_ID, Database, now
from app.core.errors import NotFound
from app.core.schemas import HintView, Page
from app.core.translation import translate, translate_differences
from app.problems.catalog import Catalog, Version
from app.problems.schemas import QuestionWithKey
from app.problems.tables import problems, versions
from app.seats import Feedback, InLab
from app.seats.tables import exams
from app.submissions.answers import answers_in
from app.submissions.progress import read_progress
from app.submissions.redaction import Redactor, redact_summary
from app.submissions.schemas import FirstFailureView, Submission, SubmissionSummary
from app.submissions.scope import visible_to
from app.submissions.tables import BY_IDS, IS_PENDING, QUIZ, Status, contents, submissions
from judge.grading import with_skipped
from judge.model.messages import msg
from judge.model.results import Findings, Verdict

_SUMMARIES = sa.select(
    users.c.username,
    submissions.c.user_id,
    problems.c.listed,
    problems.c.hidden,
    versions.c.built_in,
    exams.c.slug.label("exam"),
    *(submissions.c[name] for name in SubmissionSummary.model_fields if name in submissions.c),
).select_from(
    submissions.join(users)
    .join(versions)
    .join(problems, problems.c.slug == submissions.c.problem)
    .outerjoin(exams, exams.c.id == submissions.c.exam_id)
)
_WHOLE = _SUMMARIES.add_columns(contents.c.source, contents.c.result).join_from(submissions, contents)
_SIZES = sa.select(submissions.c.id, submissions.c.source_bytes + submissions.c.result_bytes).where(BY_IDS)
_VERDICTS = sa.select(submissions.c.id, submissions.c.verdict).where(BY_IDS)
_LOT_BYTES = 1 << 20


def get_submissions(catalog: Catalog, viewer: User, ids: Sequence[int], locale: str) -> list[Submission]:
    """The submissions with these ids, in that order."""
    with catalog.database.read() as connection:
        rows = _visible(connection, _WHOLE, viewer, ids)
        found = with_access(connection, viewer, rows)
    return [_submission(catalog, row, access, locale) for row, access in found]


def get_submission(catalog: Catalog, viewer: User, id: int, locale: str) -> Submission:
    return get_submissions(catalog, viewer, [id], locale)[0]


def find_submission(connection: sa.Connection, viewer: User, id: int) -> sa.Row[Any]:
    """A submission's summary as it is stored, for `with_access` and for checks that need no more."""
    return _visible(connection, _SUMMARIES, viewer, [id])[0]


def is_done(database: Database, viewer: User, id: int) -> bool:
    with database.read() as connection:
        return bool(find_submission(connection, viewer, id).status == Status.DONE)


def with_access(
    connection: sa.Connection, viewer: User, rows: Sequence[sa.Row[Any]]
) -> list[tuple[sa.Row[Any], Access]]:
    """Each stored submission, with what the viewer may see of it now."""
    moment = now()
    pairs = [(row, ProblemFacts(row.listed, row.hidden, row.built_in, row.language == QUIZ)) for row in rows]
    by_slug = {row.problem: each for row, each in pairs}
    seats, rights = seats_for(connection, viewer, by_slug, moment), rights_to(connection, viewer, by_slug)
    return [
        (row, access_to(viewer, each, rights[row.problem], seats.get(row.problem, ()), moment))
        for row, each in pairs
    ]


def access_to_submission(database: Database, viewer: User, id: int) -> Access:
    with database.read() as connection:
        return with_access(connection, viewer, [find_submission(connection, viewer, id)])[0][1]


def in_lots(database: Database, ids: Sequence[int]) -> list[list[int]]:
    """The ids, cut into runs whose submissions are small enough to hold in memory together."""
    with database.read() as connection:
        sizes = dict(connection.execute(_SIZES, {"ids": ids}).all())
    lots: list[list[int]] = []
    held = _LOT_BYTES
    for id in ids:
        if held >= _LOT_BYTES:
            lots.append([])
            held = 0
        lots[-1].append(id)
        held += sizes.get(id, 0)
    return lots


def pending_among(database: Database, ids: Sequence[int]) -> set[int]:
    with database.read() as connection:
        return {id for id, verdict in connection.execute(_VERDICTS, {"ids": ids}) if verdict is None}


def queue_depth(database: Database) -> int:
    with database.read() as connection:
        return connection.execute(sa.select(sa.func.count()).where(IS_PENDING)).scalar_one()


def list_submissions(
    database: Database,
    viewer: User,
    *,
    owner: User | None,
    problem: str | None = None,
    exam: str | None = None,
    verdict: Verdict | None = None,
    conditions: Sequence[sa.ColumnElement[bool]] = (),
    cursor: int | None = None,
    limit: int,
) -> Page[SubmissionSummary]:
    """A page of submissions, newest first. With no owner, staff get all that they may read."""
    filters = {"user_id": owner and owner.id, "problem": problem, "verdict": verdict and verdict.value}
    # The page is chosen from this table alone: with a join, SQLite would sort all of a class's submissions.
    ids = sa.select(submissions.c.id).where(*conditions).correlate(None)
    ids = ids.where(*(submissions.c[column] == value for column, value in filters.items() if value))
    if owner != viewer or isinstance(viewer, InLab):
        ids = ids.where(visible_to(viewer))
    if exam:
        named = sa.select(exams.c.id).filter_by(slug=exam).correlate(None)
        ids = ids.where(submissions.c.exam_id == named.scalar_subquery())
    if cursor is not None:
        ids = ids.where(submissions.c.id < cursor)
    with database.read() as connection:
        if verdict and verdict is not Verdict.CE:
            ids = ids.where(submissions.c.problem.not_in(unscored_problems(connection, viewer, now())))
        page = submissions.c.id.in_(ids.order_by(submissions.c.id.desc()).limit(limit + 1))
        rows = connection.execute(_SUMMARIES.where(page).order_by(submissions.c.id.desc()))
        found = [
            SubmissionSummary(**redact_summary(row._asdict(), access))
            for row, access in with_access(connection, viewer, rows.all())
        ]
    return Page[SubmissionSummary].of(found, limit, lambda submission: submission.id)


def teachers_filters(
    database: Database, viewer: User, *, name: str, class_name: str, mistake: str, pupils_only: bool
) -> list[sa.ColumnElement[bool]]:
    """The conditions by which staff narrow `list_submissions`. An empty value narrows nothing."""
    people, author = sa.select(users.c.id).correlate(None), submissions.c.user_id
    conditions: list[sa.ColumnElement[bool]] = [author.not_in(people.where(~IS_PUPIL))] if pupils_only else []
    with database.read() as connection:
        if name.strip():
            conditions.append(by_users(matching_ids(connection, name, has_known(viewer))))
        if class_name:
            conditions.append(author.in_(people.where(in_class(connection, viewer, class_name))))
        if mistake:  # an assistant may be sitting an exam, which withholds the names of their own mistakes
            withheld = list(restricted_problems(connection, viewer, now()))
            conditions += [submissions.c.mistake == mistake, submissions.c.problem.not_in(withheld)]
    return conditions


def by_users(ids: list[int]) -> sa.ColumnElement[bool]:
    # Written into the statement, since there may be more ids than a database takes parameters.
    return submissions.c.user_id.in_(sa.bindparam("named", ids, expanding=True, literal_execute=True))


def _visible(
    connection: sa.Connection, query: sa.Select[Any], viewer: User, ids: Sequence[int]
) -> list[sa.Row[Any]]:
    """A submission that the viewer may not read is not found."""
    found = connection.execute(
        query.where(BY_IDS, visible_to(viewer)), {"ids": [id for id in ids if 0 < id <= MAX_ID]}
    )
    rows = {row.id: row for row in found}
    if missing := set(ids) - rows.keys():
        raise NotFound(msg("no_such_submission", "You have no submission {id}.", id=str(min(missing))))
    return [rows[id] for id in ids]


def _quiz_submission(catalog: Catalog, row: sa.Row[Any], access: Access, locale: str) -> Submission:
    version = Version(row.problem, row.problem_version)
    findings = Findings.model_validate_json(row.result) if access.feedback is Feedback.FULL else Findings()
    questions = catalog.problem(version).questions
    return Submission(
        **redact_summary(row._asdict(), access) | {"source": ""},
        message=None,
        hint=None,
        first_failure=FirstFailureView.of(findings.first_failure(findings.cases), locale),
        cases=findings.cases,
        answers=answers_in(catalog, row.source, version),
        questions=[QuestionWithKey.of(each, locale) for each in questions] if access.sees_key else None,
    )


def _submission(catalog: Catalog, row: sa.Row[Any], access: Access, locale: str) -> Submission:
    if row.language == QUIZ:
        return _quiz_submission(catalog, row, access, locale)
    findings, cases, first_failure = Findings(), {}, None  # one that is queued again still has its old result
    if row.status == Status.DONE:
        findings = Findings.model_validate_json(row.result)
        findings.hint = catalog.current_hint(row.problem, findings.hint)
        cases = dict(enumerate(findings.cases))
        if findings.finished is not None:
            problem = catalog.problem(Version(row.problem, row.problem_version))
            cases = dict(enumerate(with_skipped(problem, findings.finished)))
        first_failure = findings.first_failure(cases.values())
    elif row.status == Status.RUNNING:
        with catalog.database.read() as connection:
            progress, _ = read_progress(connection, row.id)
        cases, first_failure = dict(sorted(progress.cases.items())), progress.first_failure
    translate_differences(cases.values(), locale)
    summary, redactor = redact_summary(row._asdict(), access), Redactor(access)
    shown_cases = redactor.redact(cases)
    is_full = access.feedback is Feedback.FULL
    message = findings.message if is_full or summary["verdict"] in (Verdict.CE, Verdict.JE) else None
    return Submission(
        **summary | {"source": row.source.decode()},
        message=message and translate(message, locale),
        hint=HintView.of(findings.hint if is_full else None, locale),
        first_failure=FirstFailureView.of(redactor.redact_failure(first_failure), locale),
        cases=shown_cases,
    )
