"""The similarity report: which of an exam's counted sources are most alike."""

import threading

import sqlalchemy as sa
from cachetools import LRUCache, cached
from pydantic import BaseModel, Field

from app.accounts.schemas import User
from app.core.errors import NotFound
from app.core.schemas import Page
from app.core.threads import Threads
from app.exams.lookup import find_exam, ids_of, pupils_of
from app.exams.rules import marking_of
from app.exams.scoring import Counted, counted_submissions
from app.problems.catalog import Catalog, Version
from app.submissions.tables import IS_PENDING, QUIZ, contents, submissions
from judge.languages import LANGUAGES, language_named
from judge.model.messages import msg
from judge.model.problem import Problem, tidy_text
from judge.similarity import Source, alike_pairs

_COMPARED_CHARACTERS = 64 * 1024
_CACHED_PAIRS = 20_000
_SOURCE = sa.select(contents.c.source).filter_by(id=sa.bindparam("id"))
_IS_BEING_REJUDGED = IS_PENDING & (submissions.c.rejudges > 0)
_ONE_AT_A_TIME = Threads(1)


class SimilarPair(BaseModel):
    problem: str
    usernames: list[str]
    submissions: list[int]
    similarity: float = Field(
        description="From 0 to 1: the share of their own code that the two have in common."
    )
    lines: list[list[int]] = Field(description="For each submission, the lines that match.")


async def similar_pairs(
    catalog: Catalog, viewer: User, slug: str, problem: str | None, skipped: int, limit: int
) -> Page[SimilarPair]:
    """A page of the pairs on one problem or on all, most alike first."""
    pairs = await _ONE_AT_A_TIME.run(_report, catalog, viewer, slug, problem)
    end = skipped + limit
    return Page[SimilarPair](items=pairs[skipped:end], next=str(end) if pairs[end:] else None)


async def find_pair(catalog: Catalog, viewer: User, slug: str, problem: str, ids: list[int]) -> SimilarPair:
    for pair in await _ONE_AT_A_TIME.run(_report, catalog, viewer, slug, problem):
        if pair.submissions == ids:
            return pair
    raise NotFound(
        msg("pair_missing", "This pair is not in the report. A later submission may now count in its place.")
    )


def _report(catalog: Catalog, viewer: User, slug: str, only: str | None) -> list[SimilarPair]:
    with catalog.database.read() as connection:
        exam = find_exam(connection, viewer, slug)
        whose = ids_of(pupils_of(exam.id, viewer))
        counted = counted_submissions(connection, marking_of(exam), whose, waits_for=_IS_BEING_REJUDGED)
    counted, pairs = [each for each in counted if each.language != QUIZ], []
    for problem in sorted({each.problem for each in counted if not only or each.problem == only}):
        theirs = tuple(each for each in counted if each.problem == problem)
        pairs += _compare(catalog, catalog.live(problem), theirs)
    return sorted(pairs, key=lambda pair: -pair.similarity)


@cached(LRUCache(_CACHED_PAIRS, lambda pairs: min(len(pairs) + 500, _CACHED_PAIRS)), lock=threading.Lock())
def _compare(catalog: Catalog, version: Version, counted: tuple[Counted, ...]) -> list[SimilarPair]:
    with catalog.database.read() as connection:
        sources = [
            _source(connection.execute(_SOURCE, {"id": each.id}).scalar() or b"", each.language)
            for each in counted
        ]
    return [
        SimilarPair(
            problem=version.slug,
            usernames=[counted[index].username for index in pair.indexes],
            submissions=[counted[index].id for index in pair.indexes],
            similarity=pair.similarity,
            lines=list(pair.lines),
        )
        for pair in alike_pairs(sources, _starters(catalog.problem(version)))
    ]


def _source(stored: bytes, language: str) -> Source:
    return Source(tidy_text(stored.decode())[:_COMPARED_CHARACTERS], language_named(language).lexer)


def _starters(problem: Problem) -> list[Source]:
    """All the code that the editor may have begun with, in every language and locale."""
    given = [("python", problem.python_starter), *problem.starters.items()]
    texts = [(family, text) for family, by_locale in given for text in by_locale.values()]
    texts += [(each.name, each.skeleton) for each in LANGUAGES.values()]
    return [_source(text.encode(errors="replace"), language) for language, text in texts]
