"""What lists show of a problem's live version. It is worked out once, so that they load no version."""

from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel

from app.core.database import upsert
from app.problems.searching import search_text
from app.problems.tables import previews, problems, tags
from judge.model.blobs import Blob, BlobStore
from judge.model.problem import Difficulty, Problem, Text
from judge.model.results import shown
from judge.model.transcripts import Turn, turns_of
from judge.packages.markdown import shown_images

_SAMPLE_BYTES = 64 * 1024  # of one input or answer; less than a chunk
_ALL_SAMPLES_BYTES = 2 * 1024 * 1024

Style = Literal["stdio", "function", "quiz"]


class Summary(BaseModel):
    title: Text
    tags: tuple[str, ...]
    difficulty: Difficulty | None
    style: Style
    time_limit_ms: int
    memory_limit_mb: int
    languages: tuple[str, ...] = ()


class StoredSample(BaseModel):
    name: str
    input: str
    answer: str
    explanation: Text
    interaction: list[Turn] | None = None


class Preview(BaseModel):
    """The long parts of a problem that every reader may see."""

    statement: Text
    samples: list[StoredSample]
    images: list[str]  # those that a public text shows; any other belongs to the editorial

    @classmethod
    def of(cls, problem: Problem, data: BlobStore) -> "Preview":
        cases = [case for case in problem.cases if case.sample]
        sizes = [blob.size for case in cases for blob in (case.public_input, case.public_answer)]
        sizes += [len(transcript.text.encode()) for transcript in problem.transcripts]
        fits = sum(min(size, _SAMPLE_BYTES) for size in sizes) <= _ALL_SAMPLES_BYTES
        limit = _SAMPLE_BYTES if fits else _ALL_SAMPLES_BYTES // len(sizes)

        def beginning(blob: Blob) -> str:
            return shown(next(data.chunks(blob), b""), limit)

        samples = [
            StoredSample(
                name=case.name,
                input=beginning(case.public_input),
                answer=beginning(case.public_answer),
                explanation=case.explanation,
            )
            for case in cases
        ]
        if problem.transcripts:
            samples = _with_transcripts(samples, problem, limit)
        images = public_images(problem).intersection(problem.images) if problem.images else set()
        return cls(statement=problem.statement, samples=samples, images=sorted(images))


def public_images(problem: Problem, *, with_pitfalls: bool = True) -> set[str]:
    """The names of the images that every reader's texts show."""
    explanations = [case.explanation for case in problem.cases if case.sample]
    explanations += [transcript.explanation for transcript in problem.transcripts]
    asked = [text for question in problem.questions for text in (question.text, *question.choices)]
    return shown_images(
        [problem.statement, problem.pitfalls if with_pitfalls else {}, *explanations, *asked]
    ).names


def _with_transcripts(samples: list[StoredSample], problem: Problem, limit: int) -> list[StoredSample]:
    """Gives samples their conversations. One that belongs to no case is a sample with no input."""
    by_name = {sample.name: sample for sample in samples}
    for each in problem.transcripts:
        alone = StoredSample(name=each.name, input="", answer="", explanation=each.explanation)
        by_name.setdefault(each.name, alone).interaction = turns_of(each.text[:limit])
    return [by_name[name] for name in sorted(by_name)]


def store_preview(connection: sa.Connection, slug: str, problem: Problem, preview: Preview) -> None:
    """Stores all that lists and searches read of a problem, in the transaction that makes it live."""
    style: Style = "quiz" if problem.questions else "function" if problem.function else "stdio"
    summary = Summary(**vars(problem), style=style)
    words = search_text(slug, summary.title.values(), summary.tags)
    connection.execute(
        problems.update()
        .where(problems.c.slug == slug)
        .values(summary=summary.model_dump_json(), search_text=words)
        .values(difficulty=summary.difficulty, style=summary.style)
    )
    connection.execute(tags.delete().where(tags.c.slug == slug))
    if rows := [{"slug": slug, "tag": tag} for tag in set(summary.tags) if "\0" not in tag]:
        connection.execute(tags.insert(), rows)
    body = preview.model_dump_json()
    values = {"size": len(body.encode()), "body": body}
    insert = upsert(connection, previews).values(slug=slug, **values)
    connection.execute(insert.on_conflict_do_update(index_elements=["slug"], set_=values))
