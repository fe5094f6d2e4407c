"""Makes programs with two known mistakes at once, from those that are small edits of the reference."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, pairwise
from typing import NamedTuple

from judge.model.problem import Mistake, Problem, Source

_TOKEN = re.compile(r"\w+|\s+|.")
_MOST_CHARACTERS = 20_000  # of a reference, since comparing texts takes quadratic time
_MOST_EDITS = 12
_MOST_VARIANTS = 60


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class Pair(NamedTuple):
    mistakes: tuple[Mistake, Mistake]
    parts: tuple[Source, Source]
    source: Source


def pairs_of(problem: Problem) -> list[Pair]:
    """Every two variants, of different mistakes, that change different places of the reference."""
    if not problem.reference or len((reference := problem.reference.source).text) > _MOST_CHARACTERS:
        return []
    variants = [
        (mistake, source)
        for mistake in problem.mistakes
        for source in mistake.sources
        if not mistake.approximate
        and source.entry == reference.entry
        and len(source.text) < 2 * _MOST_CHARACTERS
    ][:_MOST_VARIANTS]
    edited = [(mistake, source, _edits(reference.text, source.text)) for mistake, source in variants]
    pairs = []
    for first, second in combinations((each for each in edited if len(each[2]) <= _MOST_EDITS), 2):
        if first[0] is not second[0] and (text := _applied(reference.text, {*first[2], *second[2]})):
            # One that needs another Python, as by importing a library, decides for both.
            base = second[1] if first[1].language == reference.language else first[1]
            source = base.model_copy(update={"files": base.files | {base.entry: text}})
            pairs.append(Pair((first[0], second[0]), (first[1], second[1]), source))
    return pairs


def _edits(old: str, new: str) -> list[_Edit]:
    """Compares lines, and then the tokens of those that differ."""
    return [
        _Edit(block.start + each.start, block.start + each.end, each.text)
        for block in _differences(old.splitlines(True), new.splitlines(True))
        for each in _differences(_TOKEN.findall(old[block.start : block.end]), _TOKEN.findall(block.text))
    ]


def _differences(old: Sequence[str], new: Sequence[str]) -> Iterator[_Edit]:
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind != "equal":
            yield _Edit(sum(map(len, old[:start])), sum(map(len, old[:end])), "".join(new[new_start:new_end]))


def _applied(text: str, edits: set[_Edit]) -> str | None:
    in_order = sorted(edits)
    if any(first.end > second.start or first.start == second.start for first, second in pairwise(in_order)):
        return None
    for start, end, new in reversed(in_order):
        text = text[:start] + new + text[end:]
    return text
