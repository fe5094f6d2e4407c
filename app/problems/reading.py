"""Problems as a learner may see them. Nothing of a hidden case passes through here."""

import re
from typing import Any
from urllib.parse import unquote

import sqlalchemy as sa

from app.accounts.schemas import User
from app.errors import NotFound
from app.problems import SLUG_PATTERN
from app.problems.catalog import Summary, Version, no_such_problem
from app.problems.schemas import ProblemDetail, ProblemSummary, ProblemView, Sample, Stats
from app.problems.tables import problems
from app.schemas import Page
from app.service import Service
from app.submissions.tables import submissions
from judge.problem import Reveal, in_locale
from judge.results import Verdict, shown

_SAMPLE_BYTES = 64 * 1024
_IS_SOLVED = sa.exists().where(
    submissions.c.user_id == sa.bindparam("user"),
    submissions.c.problem == problems.c.slug,
    submissions.c.verdict == Verdict.AC.value,
)
_LISTED = sa.select(problems, _IS_SOLVED.label("solved")).where(problems.c.listed)
_ONE = _LISTED.where(problems.c.slug == sa.bindparam("slug"))
_FROM_CURSOR = _LISTED.where(problems.c.slug > sa.bindparam("cursor")).order_by(problems.c.slug)


def list_problems(
    service: Service, user: User | None, language: str, search: str, cursor: str, limit: int
) -> Page[ProblemSummary]:
    """Each word of `search` must occur in the slug, a tag, or the title in any language."""
    words = search.casefold().split()
    found = []
    with service.database.read() as connection:
        for row in connection.execute(_FROM_CURSOR, {"user": user.id if user else 0, "cursor": cursor}).all():
            summary = Summary.model_validate_json(row.summary)
            text = " ".join((row.slug, *summary.tags, *summary.title.values())).casefold()
            if all(word in text for word in words):
                found.append(_summary(row, summary, user, language))
            if len(found) > limit:
                break
    return Page[ProblemSummary].of(found, limit, lambda problem: problem.slug)


def with_statement(service: Service, summary: ProblemSummary, language: str) -> ProblemView:
    examiner = service.catalog.grader(Version(summary.slug, summary.version)).examiner
    read = examiner.data.read
    return ProblemView(
        **vars(summary),
        statement=in_locale(examiner.problem.statement, language),
        samples=[
            Sample(
                name=case.name,
                input=shown(read(case.public_input), _SAMPLE_BYTES),
                answer=shown(read(case.public_answer), _SAMPLE_BYTES),
                explanation=in_locale(case.explanation, language),
            )
            for case in examiner.problem.cases
            if case.sample
        ],
    )


def get_problem(service: Service, user: User | None, language: str, slug: str) -> ProblemDetail:
    if not re.fullmatch(SLUG_PATTERN, slug):
        raise no_such_problem(slug)
    with service.database.read() as connection:
        row = connection.execute(_ONE, {"user": user.id if user else 0, "slug": slug}).first()
    if row is None:
        raise no_such_problem(slug)
    problem = service.catalog.problem(Version(slug, row.version))
    revealed = (
        problem.reveal is Reveal.ALWAYS
        or (problem.reveal is Reveal.SOLVED and bool(row.solved))
        or (user is not None and user.is_admin)
    )
    summary = _summary(row, Summary.model_validate_json(row.summary), user, language)
    return ProblemDetail(
        **vars(with_statement(service, summary, language)),
        credit=problem.credit,
        output_limit_mb=problem.output_limit_mb,
        comparison=None if problem.checker else problem.rules.comparison,
        groups=list(problem.groups),
        case_count=len(problem.cases),
        starter=in_locale(problem.starter, language),
        pitfalls=in_locale(problem.pitfalls, language),
        reveal=problem.reveal,
        revealed=revealed,
        editorial=(in_locale(problem.editorial, language) or None) if revealed else None,
        reference=problem.reference.source.text if revealed and problem.reference else None,
    )


def get_image(service: Service, user: User | None, slug: str, name: str) -> bytes:
    problem = service.catalog.problem(service.catalog.live(slug))
    public = (problem.statement, problem.pitfalls, *(case.explanation for case in problem.cases))
    is_public = any(name in unquote(text) for texts in public for text in texts.values())
    if name not in problem.images or not (is_public or get_problem(service, user, "en", slug).revealed):
        raise NotFound(f"The problem {slug} has no image {name!r}.")
    return service.catalog.store.read(problem.images[name])


def _summary(row: sa.Row[Any], summary: Summary, user: User | None, language: str) -> ProblemSummary:
    rate = round(row.accepted / row.submissions, 4) if row.submissions else 0
    return ProblemSummary(
        slug=row.slug,
        version=row.version,
        title=in_locale(summary.title, language),
        tags=list(summary.tags),
        difficulty=summary.difficulty,
        time_limit_ms=summary.time_limit_ms,
        memory_limit_mb=summary.memory_limit_mb,
        stats=Stats(submissions=row.submissions, accepted=row.accepted, pass_rate=rate),
        solved=bool(row.solved) if user else None,
    )
