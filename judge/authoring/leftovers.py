"""Finds what a problem still holds of the example that it was started from."""

import functools
import tempfile
from collections.abc import Iterator
from pathlib import Path

from judge.authoring.scaffold import ExampleKind
from judge.model.blobs import FolderStore
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Text
from judge.packages import read_package


def check_leftovers(problem: Problem) -> list[Message]:
    """Raises ProblemError if another problem holds parts of an example, and otherwise returns warnings.

    It is another problem once both its wording and its reference differ. With only one of them changed, it
    may still be the example, in better words or with another solution.
    """
    warnings = []
    for example in _examples():
        is_reworded = not set(_wording(problem)) <= set(_wording(example))
        has_other_reference = _reference_text(problem) != _reference_text(example)
        parts: list[str | Message] = [*_shared_texts(problem, example)]
        # Where the author's own reference passes the example's cases, they are cases of this problem too.
        if not (has_other_reference and problem.reference):
            parts += _shared_cases(problem, example)
        if not parts or not (is_reworded or has_other_reference):
            continue
        finding = msg(
            "example_leftovers",
            "These are still those of the example from `problem new`; rewrite or delete them: {parts}",
            parts=parts,
        )
        if is_reworded and has_other_reference:
            raise ProblemError(finding)
        warnings.append(finding)
    return warnings


def example_cases(problem: Problem) -> list[str]:
    """The names of the hidden cases that are still an example's, answer included."""
    return [name for example in _examples() for name in _shared_cases(problem, example)]


@functools.cache
def _examples() -> list[Problem]:
    with tempfile.TemporaryDirectory() as folder:
        return [read_package(kind.folder, FolderStore(Path(folder))).problem for kind in ExampleKind]


def _wording(problem: Problem) -> list[str]:
    return [*problem.title.values(), *problem.statement.values()]


def _reference_text(problem: Problem) -> str | None:
    return problem.reference.source.text if problem.reference else None


def _shared_cases(problem: Problem, example: Problem) -> list[str]:
    hidden = {(case.name, case.input, case.answer) for case in example.cases if not case.sample}
    return [case.name for case in problem.cases if (case.name, case.input, case.answer) in hidden]


def _shared_texts(problem: Problem, example: Problem) -> Iterator[Message]:
    known = {each for _, text in _texts(example) for each in text.values()}
    for name, text in _texts(problem):
        for locale in (locale for locale, each in text.items() if each in known):
            yield (
                name
                if len(text) == 1
                else msg("part_in_locale", "{field} ({locale})", field=name, locale=locale)
            )


def _texts(problem: Problem) -> Iterator[tuple[Message, Text]]:
    yield msg("part_title", "the title"), problem.title
    yield msg("part_statement", "the statement"), problem.statement
    yield msg("part_editorial", "the editorial"), problem.editorial
    yield msg("part_starter", "the starter code"), problem.starter
    for case in problem.cases:
        if case.explanation:
            yield msg("part_explanation", "the note on {case}", case=case.name), case.explanation
    for mistake in problem.mistakes:
        yield msg("part_hint", "the hint for {mistake}", mistake=mistake.name), mistake.hint
