"""Finds which steps of the reference a program reaches, and the first that it gets wrong.

A step is *reached* when all its values turn up in the program, and they are too unusual to do so by chance.
It is *missed* when one never does. But a right program may skip a step, so a missed one is not blamed if the
program does without it where it is right, or gets a later one right. A step that is part of the answer is
compared with the program's result instead.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from judge.tutor.tracing import Numbers, Snapshot

_NUMBER = re.compile(rb"-?(?:\d{1,30}(?:\.\d{1,30})?(?:[eE][-+]?\d{1,3})?|(?i:nan|inf))")
_MOST_PRINTED = 500
# What a program may write out, and never compute.
_LITERALS = (0.0, 1.0, -1.0)
# By a number's significant digits, how far finding it goes to show that a step was reached. 1 is enough.
_EVIDENCE = {1: 0.1, 2: 0.5}
_BEYOND_DOUBT = 3


class Trace(NamedTuple):
    """What the reference and a program did on one input."""

    snapshots: Sequence[Snapshot]
    numbers: Numbers
    stdin: bytes
    answer: bytes
    output: bytes


class Mark(NamedTuple):
    """What can be said of one step on one input."""

    matched: bool | None = None
    line: int | None = None
    missing: float | None = None  # a value that never appears. Without one, it is wrong in the result


class Marks(NamedTuple):
    failure: int  # the position of the input that they are for
    marks: list[Mark]
    first_wrong: int | None


@dataclass
class _Match:
    first_at: int | None = None  # the positions of snapshots, which tell the order in time
    checked: int = 0
    unchecked: int = 0  # values that any program has, such as 0 or those of the input
    evidence: float = 0
    lines: Counter[int] = field(default_factory=Counter)
    is_whole: bool = True
    missing: float | None = None
    missed_at: int | None = None
    misprinted_at: int | None = None
    may_be_misprinted: bool = False
    reached_at: int = -1
    is_in_answer: bool = True
    is_checked_at: dict[int, bool] = field(default_factory=dict)  # whether a snapshot has a value to check
    may_be_indices: bool = True  # into the input, which any loop counts through

    @property
    def is_reached(self) -> bool:
        return self.is_whole and self.evidence >= 1

    def may_hide(self, fault_at: int | None) -> bool:
        """Whether finding its values says nothing of the turn that leads to a fault."""
        before = [each for at, each in self.is_checked_at.items() if fault_at is not None and at < fault_at]
        return self.may_be_indices or before[-1:] == [False]


def mark_steps(count: int, failures: Sequence[Trace], passes: Sequence[Trace], blames: bool = True) -> Marks:
    """Marks the steps on the first of the failures that shows the earliest wrong step of any."""
    failed, passed = ([_matches(count, trace) for trace in traces] for traces in (failures, passes))
    by_step = [
        [matches[step] for matches in (*failed, *passed) if matches[step].first_at is not None]
        for step in range(count)
    ]
    printed = {step for step, seen in enumerate(by_step) if _is_printed(seen)}
    skipped = {step for step in range(count) if _is_skipped([matches[step] for matches in passed])}
    wrong = [_wrong_steps(matches, printed, skipped) if blames else {} for matches in failed]

    def mark(position: int, step: int) -> Mark:
        match, seen = failed[position][step], by_step[step]
        if step in wrong[position]:
            return Mark(False, missing=match.missing)
        # The fault may hide among the values that cannot be checked, above all if it is found nowhere else.
        is_clear = match.unchecked < (match.checked if wrong[position] else 1)
        fault_at = min(wrong[position].values(), default=None)
        is_checked = step in printed or (is_clear and not match.may_hide(fault_at))
        is_always_whole = all(each.is_whole for each in seen)
        evidence = sum(each.evidence for each in seen) if is_always_whole else match.evidence / _BEYOND_DOUBT
        is_misprinted = step in printed and (match.misprinted_at is not None or match.may_be_misprinted)
        if match.is_whole and match.lines and is_checked and evidence >= 1 and not is_misprinted:
            return Mark(True, match.lines.most_common(1)[0][0])
        return Mark()

    def may_follow_from_another(position: int) -> bool:
        """In a loop, an early step goes wrong once a later one has, which may not show on this input."""
        step, own = next(iter(wrong[position])), failed[position]
        return any(
            (other := next(iter(others), -1)) > step
            and matches[step].evidence >= 1
            and (own[other].first_at or 0) < (own[step].missed_at or 0)
            for matches, others in zip(failed, wrong, strict=True)
        )

    def rank(position: int) -> tuple[bool, int, list[bool]]:
        if not wrong[position]:
            return True, count, []
        step = next(iter(wrong[position]))
        is_unclear = [not mark(position, before).matched for before in reversed(range(step))]
        return may_follow_from_another(position), step, [*is_unclear[:1], all(is_unclear)]

    chosen = min(range(len(failed)), key=rank)
    return Marks(chosen, [mark(chosen, step) for step in range(count)], next(iter(wrong[chosen]), None))


def _is_printed(seen: Sequence[_Match]) -> bool:
    """A few small numbers may be in one answer by chance, but not in each of several."""
    has_unusual = any(each.evidence >= 1 or not (each.missing or 0.0).is_integer() for each in seen)
    return all(each.is_in_answer for each in seen) and (len(seen) >= _BEYOND_DOUBT or has_unusual)


def _is_skipped(where_right: Sequence[_Match]) -> bool:
    return any(each.missing is not None for each in where_right)


def _wrong_steps(matches: Sequence[_Match], printed: set[int], skipped: set[int]) -> dict[int, int]:
    """Returns when each goes wrong, in that order."""
    last_reached = max((step for step, each in enumerate(matches) if each.is_reached), default=-1)
    times = {}
    for step, match in enumerate(matches):
        if step in printed:
            if match.misprinted_at is not None:
                times[step] = match.misprinted_at
        elif match.missed_at is not None and step not in skipped and step > last_reached:
            later = matches[step + 1 :]
            goes_on = match.evidence < 1 and any(each.reached_at > match.missed_at for each in later)
            if not goes_on:
                times[step] = match.missed_at
    return dict(sorted(times.items(), key=lambda each: each[1]))


def _matches(count: int, trace: Trace) -> list[_Match]:
    matches, result = [_Match() for _ in range(count)], _Result(trace.answer, trace.output)
    inputs = _values(trace.stdin)
    given = Numbers(dict.fromkeys([*_LITERALS, *filter(math.isfinite, inputs)], 1))
    earlier: set[str] = set()  # a value that an earlier snapshot has too proves nothing of this one
    for position, (step, value) in enumerate(trace.snapshots):
        if not (numbers := list(_numbers_in(value, result.has_infinity))):
            continue
        match, evidence, is_whole = matches[step], 0.0, True
        computed = [each for each in numbers if math.isfinite(each) and each not in given]
        for number in computed:
            if (line := trace.numbers.line_of(number)) is None:
                is_whole = False
                if match.missing is None and trace.numbers.is_whole:
                    # A step that could not be checked until now may have been wrong from its start.
                    since = position if match.checked or match.first_at is None else match.first_at
                    match.missing, match.missed_at = number, since
            elif (digits := f"{number:.5e}") not in earlier:
                earlier.add(digits)
                match.lines[line] += 1
                evidence += _EVIDENCE.get(len(digits.partition("e")[0].replace(".", "").strip("-0")), 1)
        match.first_at = position if match.first_at is None else match.first_at
        match.is_checked_at[position] = bool(computed)
        match.may_be_indices &= all(each.is_integer() and 0 <= each < len(inputs) for each in computed)
        match.checked += len(computed)
        match.unchecked += len(numbers) - len(computed)
        match.evidence += evidence
        match.is_whole &= is_whole
        if is_whole and evidence >= 1:
            match.reached_at = position
        if match.is_in_answer:
            starts = result.starts_in_answer(numbers)
            match.is_in_answer = bool(starts)
            if starts and match.misprinted_at is None and result.differs_at(starts, len(numbers)):
                match.misprinted_at = position
            # A value may stand at several places in the answer, and any of them may be this turn's.
            if not match.may_be_misprinted:
                match.may_be_misprinted = any(result.differs_at([at], len(numbers)) for at in starts)
    return matches


class _Result:
    """The numbers of an answer, and those of a program's output."""

    def __init__(self, answer: bytes, output: bytes) -> None:
        words = _NUMBER.findall(answer)
        words = words if len(words) <= _MOST_PRINTED else []
        self._answer, self._output = list(map(float, words)), _values(output)[: 2 * _MOST_PRINTED]
        self.has_infinity = any(map(math.isinf, self._answer))
        places = (len(word.partition(b".")[2]) for word in words)
        # An answer that is not rounded, such as a function's, has no last digit to go by.
        self._units = [10.0**-each if 1 < each < 7 else 0 for each in places]
        if len(set(self._units) - {0}) > 1 or answer.startswith(b"["):
            self._units = [0] * len(words)

    def starts_in_answer(self, numbers: Sequence[float]) -> list[int]:
        starts = range(len(self._answer) - len(numbers) + 1)
        return [start for start in starts if self._fits(start, numbers, 0.51)]

    def differs_at(self, starts: Sequence[int], length: int) -> bool:
        """Whether the output has none of these parts of the answer."""
        if len(self._output) == len(self._answer):
            return not any(self._fits(start, self._output[start : start + length], 1.5) for start in starts)
        shifts = range(len(self._output) - length + 1)
        return not any(self._fits(starts[0], self._output[at : at + length], 1.5) for at in shifts)

    def _fits(self, start: int, numbers: Sequence[float], units: float) -> bool:
        return all(
            math.isclose(number, self._answer[at], rel_tol=2e-6, abs_tol=1e-6 + units * self._units[at])
            for at, number in enumerate(numbers, start)
        )


def _values(text: bytes) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))


def _numbers_in(value: Any, with_infinities: bool) -> Iterator[float]:
    """The numbers of a step. An infinity is a mere placeholder, unless the answer has one too."""
    if isinstance(value, list):
        for item in value:
            yield from _numbers_in(item, with_infinities)
    elif type(value) in (int, float) and (abs(value) < 1e300 or (with_infinities and abs(value) == math.inf)):
        yield float(value)
