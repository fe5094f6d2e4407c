"""Samples that were typed into a statement. Their own judge never ran them, and we judge samples."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from judge.model.messages import msg
from judge.model.problem import Case, Text, as_case_text
from judge.packages.locales import UNSTATED, likely_locale
from judge.packages.markdown import fenced
from judge.packages.package import Package

_HEADINGS = {"en": ("Sample input", "Sample output"), "zh": ("样例输入", "样例输出")}
_PROSE = re.compile(r"[^\x00-\x7f]+|\.\.\.+|^\(?(?:none|no input)\)?$|sample (?:in|out)put", re.I | re.M)
_COMPARED_BYTES = 64 * 1024


class TypedSample(NamedTuple):
    input: str
    answer: str


def sample_cases(
    package: Package, samples: Sequence[TypedSample], tests: Sequence[Case]
) -> tuple[list[Case], list[TypedSample]]:
    """The samples as cases, and those that would fail right programs."""
    if not samples:
        return [], []
    data = [
        TypedSample(*(package.stored_start(blob, _COMPARED_BYTES) for blob in (test.input, test.answer)))
        for test in tests[:100]
    ]
    has_prose = cache(lambda side: any(_PROSE.search(test[side]) for test in data))
    cases: list[Case] = []
    unusable: list[TypedSample] = []
    for number, sample in enumerate(samples, 1):
        typed = TypedSample(*(as_case_text(text.replace("\xa0", " ")) for text in sample))
        if _fits(typed, data, has_prose):
            given, answer = (package.store_text(text) for text in typed)
            cases.append(Case(name=f"sample/{len(cases) + 1}", sample=True, input=given, answer=answer))
        elif "".join(sample).strip():
            unusable.append(sample)
            package.warnings.append(
                msg(
                    "sample_unlike_tests",
                    "sample {number} is unlike the tests, so it is shown in the statement, and not judged",
                    number=number,
                )
            )
    return cases, unusable


def with_samples_as_text(statement: Text, samples: Sequence[TypedSample]) -> Text:
    def extended(text: str) -> str:
        headings = _HEADINGS[likely_locale(text)]
        return text + "".join(
            f"\n## {heading}\n\n{fenced(part)}"
            for sample in samples
            for heading, part in zip(headings, sample, strict=True)
        )

    if not samples:
        return statement
    return {locale: extended(text) for locale, text in (statement or {UNSTATED: ""}).items()}


def _fits(sample: TypedSample, tests: list[TypedSample], tests_have_prose: Callable[[int], bool]) -> bool:
    """Whether a sample looks like data. People also type “无”, an ellipsis, or several samples as one."""
    tokens = sample.input.split()
    twin = next((test for test in tests if test.input.split(maxsplit=len(tokens)) == tokens), None)
    if twin and twin.answer:
        return twin.answer.split() == sample.answer.split()
    if not tokens or not sample.answer.strip():
        return False
    return all(not _PROSE.search(text) or tests_have_prose(side) for side, text in enumerate(sample))
