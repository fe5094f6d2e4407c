"""The one model of a problem. Every reader yields it, and the database stores it as JSON."""

import hashlib
from collections.abc import Iterator
from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, ConfigDict

from judge.blobs import Blob
from judge.messages import MessageError

MAX_SOURCE_BYTES = 256 * 1024
MAX_TIME_LIMIT_MS = 60_000
MAX_MEMORY_LIMIT_MB = 4096
MAX_OUTPUT_LIMIT_MB = 256
MAX_PROGRAM_FILES = 100

Difficulty = Literal["easy", "medium", "hard"]
Text = dict[str, str]
"""One text in several languages, by language code. `und` marks a text whose language was not stated."""


def in_language(text: Text, language: str) -> str:
    """The version for this reader: their language, else English, else any."""
    return text.get(language) or text.get("en") or next(iter(text.values()), "")


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Reveal(StrEnum):
    """When learners may see the editorial and the reference solution."""

    ALWAYS = "always"
    SOLVED = "solved"
    NEVER = "never"


class Comparison(Model):
    """How an output is compared with an answer when the problem has no checker of its own."""

    case_sensitive: bool = True
    space_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None


class Case(Model):
    name: str  # unique in the problem, such as sample/1 or secret/small/07-ties
    group: str | None = None  # the name of a Group
    sample: bool = False
    input: Blob
    answer: Blob | None = None  # None until verification has run the reference
    comparison: Comparison = Comparison()
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[str, ...] = ()
    explanation: Text = {}  # Markdown; samples only


class Group(Model):
    """Hidden cases that are scored together. Scores are scaled so that all groups make 100."""

    name: str
    points: float
    rule: Literal["all", "share"] = "all"  # points when all its cases pass, or an equal share for each
    requires: tuple[str, ...] = ()  # groups, or "sample", that must pass whole for this one to count


class Script(Model):
    """A checker, input validator or generator: a folder of text files and the Python file to start."""

    name: str
    entry: str
    files: dict[str, str]  # by relative path with forward slashes, never leaving the folder


class Solution(Model):
    name: str  # its path under submissions/, such as accepted/numpy.py
    source: str
    expected: Literal["accepted", "rejected"] = "accepted"


class Mistake(Model):
    """A known way to get the problem wrong."""

    name: str
    hint: Text
    sources: tuple[str, ...]  # one wrong program for each way in which people make it
    approximate: bool = False  # its programs differ among themselves in rounding, as float32 ones do


class Example(Model):
    """A small public input with its answer, from which counterexamples are drawn."""

    input: str
    answer: str


class LimitRule(Model):
    """The time limit is the slowest accepted run times `multiplier`, rounded up to `resolution_ms`."""

    multiplier: float
    resolution_ms: int = 1000


class Problem(Model):
    title: Text
    statement: Text  # Markdown with $math$
    images: dict[str, Blob] = {}  # by the relative name that the Markdown uses
    tags: tuple[str, ...] = ()
    difficulty: Difficulty | None = None
    credit: str = ""  # authors, source and licence, shown under the statement

    time_limit_ms: int | None  # None until verification has applied `limit_rule`
    limit_rule: LimitRule | None = None
    memory_limit_mb: int = 256
    output_limit_mb: int = 16

    cases: tuple[Case, ...]  # in judging order, samples first
    groups: tuple[Group, ...] = ()  # with none, the score is the share of hidden cases passed
    checker: Script | None = None
    validators: tuple[Script, ...] = ()
    generator: Script | None = None

    solutions: tuple[Solution, ...] = ()  # the first accepted one is the reference
    mistakes: tuple[Mistake, ...] = ()
    pool: tuple[Example, ...] = ()
    editorial: Text = {}
    pitfalls: Text = {}
    starter: Text = {}  # Python source; languages differ in their comments
    reveal: Reveal = Reveal.SOLVED

    @property
    def reference(self) -> Solution | None:
        return next((each for each in self.solutions if each.expected == "accepted"), None)

    @property
    def is_complete(self) -> bool:
        """Whether it can be judged as it is, with nothing left for verification to fill in."""
        return self.time_limit_ms is not None and all(case.answer for case in self.cases)

    def blobs(self) -> Iterator[Blob]:
        yield from self.images.values()
        for case in self.cases:
            yield case.input
            if case.answer:
                yield case.answer

    def fingerprint(self) -> str:
        """Equal for two problems exactly when nothing about them differs."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()


class ProblemError(MessageError):
    """A problem cannot be read or published. The message names the file or case, and the cause."""
