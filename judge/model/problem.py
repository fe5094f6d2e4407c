"""The one model of a problem. Every reader yields it, and the database stores it as JSON."""

import hashlib
import json
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from judge.model.blobs import Blob
from judge.model.function import DEFAULT_TOLERANCE, Function
from judge.model.messages import Message, MessageError, msg

MAX_SOURCE_BYTES = 256 * 1024
MAX_TIME_LIMIT_MS = 60_000
MAX_MEMORY_LIMIT_MB = 4096
MAX_OUTPUT_LIMIT_MB = 256
MAX_PROGRAM_FILES = 100
# For each run of a checker or input validator.
TOOL_TIME_LIMIT_S = 60
TOOL_MEMORY_LIMIT_MB = 2048

FILE_NAME = r"\w[\w.+-]{0,59}"
POOL_CASE = "pool"  # the name that every input of the pool goes by

_MAX_VALIDATOR_ARGUMENT_SETS = 16

HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_.-]{0,60}\.(h|hh|hpp|hxx)$")]
Difficulty = Literal["easy", "medium", "hard"]
Text = dict[str, str]
"""One text in several human languages, by locale. `und` marks a text whose locale was not stated."""


def in_locale(text: Text, locale: str) -> str:
    """The version in the reader's locale, else the one for any locale, else English, else the first."""
    return text.get(locale) or text.get("und") or text.get("en") or next(iter(text.values()), "")


def tidy_text(text: str) -> str:
    """A string as it would be after being saved and read again."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def as_case_text(text: str) -> str:
    """An input or answer as a package's file would be stored: with LF line ends, the last one included."""
    text = tidy_text(text)
    return text if not text or text.endswith("\n") else text + "\n"


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Reveal(StrEnum):
    """When learners may see the editorial and the reference solution."""

    ALWAYS = "always"
    SOLVED = "solved"
    NEVER = "never"


class Visibility(StrEnum):
    """Who may find a problem. It belongs to the slug and not to a version, so `Problem` does not hold it."""

    PUBLIC = "public"
    HIDDEN = "hidden"  # for admins, and for those who sit an exam that has it


class Comparison(Model):
    """How an output is compared with an answer when the problem has no checker of its own."""

    case_sensitive: bool = True
    space_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None

    def for_values(self) -> "Comparison":
        """How a function's value is compared: texts exactly, and numbers within a tolerance by default."""
        tolerances = self.absolute_tolerance, self.relative_tolerance
        absolute, relative = (DEFAULT_TOLERANCE,) * 2 if tolerances == (None, None) else tolerances
        return Comparison(absolute_tolerance=absolute, relative_tolerance=relative)


class Rules(Model):
    """How an input is validated, and how an output for it is checked."""

    comparison: Comparison = Comparison()
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[str, ...] = ()


class Leeway(Model):
    """The places in one answer at which right programs print different forms of a number."""

    places: dict[int, str] = {}  # by the token's position, counted from 1: its forms, with spaces between
    every_zero: bool = False  # any zero may have either sign


class Case(Model):
    name: str  # unique in the problem, such as sample/1 or secret/small/07-ties
    group: str | None = None  # the name of a Group
    sample: bool = False
    input: Blob
    answer: Blob | None = None  # None until verification has run the reference
    rules: Rules | None = None  # in place of the problem's; read them through `Problem.rules_for`
    leeway: Leeway | None = None
    # Only samples have these. The real answer may hold, say, notes that only the checker should read.
    shown_input: Blob | None = None
    shown_answer: Blob | None = None
    explanation: Text = {}  # Markdown

    @property
    def public_input(self) -> Blob:
        """What a learner is shown as this sample's input."""
        return self.shown_input or self.input

    @property
    def public_answer(self) -> Blob:
        """What a learner is shown as this sample's answer."""
        answer = self.shown_answer or self.answer
        assert answer, "verification has filled in the answers"
        return answer


class Group(Model):
    """Hidden cases that are scored together. Scores are scaled so that all groups make 100."""

    name: str
    points: float
    rule: Literal["all", "share"] = "all"  # points when all its cases pass, or an equal share for each
    requires: tuple[str, ...] = ()  # groups, or "sample", that must pass whole for this one to count


class Source(Model):
    """A program: a solution, mistake, checker, interactor, input validator or generator."""

    language: str
    entry: str  # the file to start
    files: dict[str, str]  # by relative path with forward slashes, never leaving the folder

    @property
    def text(self) -> str:
        """The text of the file to start."""
        return self.files[self.entry]

    def __hash__(self) -> int:
        return hash((self.language, self.entry, self.text))


class Validator(Model):
    """A program that says whether an input keeps to the statement's format and bounds."""

    name: str
    source: Source
    takes_args: bool = True  # false where the cases' `validator_args` are meant for the others alone


class Solution(Model):
    name: str  # its path under submissions/, such as accepted/numpy.py
    source: Source
    expected: Literal["accepted", "rejected"] = "accepted"


class Mistake(Model):
    """A known way to get the problem wrong."""

    name: str
    hint: Text
    sources: tuple[Source, ...]  # one wrong program for each way in which people make it
    approximate: bool = False  # its programs differ among themselves in rounding, as float32 ones do


class Step(Model):
    """A value on the reference's way to its answer, which a counterexample shows and looks for."""

    name: str
    title: Text
    of: str  # a variable of the reference, or an expression in it
    after: str = (
        ""  # a variable, after each assignment to which `of` is worked out; it may then be any expression
    )


class Example(Model):
    """A small public input with its answer, from which counterexamples are drawn."""

    input: Annotated[str, AfterValidator(as_case_text)]
    answer: Annotated[str, AfterValidator(as_case_text)]
    leeway: Leeway | None = None

    def as_case(self) -> Case:
        """A case that is checked as this example is. No store holds its data."""
        return Case(name=POOL_CASE, input=Blob.of(self.input.encode()), leeway=self.leeway)


class Transcript(Model):
    """A conversation with the interactor, which is shown as a sample."""

    name: str  # that of the sample case that it stands for, if there is one
    text: str  # read it with `turns_of`
    explanation: Text = {}  # only where there is no case to hold one


class LimitRule(Model):
    """The time limit is the slowest accepted run times `multiplier`, rounded up to `resolution_ms`."""

    multiplier: float
    resolution_ms: int = 1000


Answer = list[int] | str | None
"""A learner's answer to one question: the indices of their choices, a blank's text, or none."""


class Question(Model):
    """A question of a quiz: one with choices, or else a blank. Its texts are Markdown."""

    text: Text
    choices: tuple[Text, ...] = ()
    multiple: bool = False  # several may be chosen
    right: tuple[int, ...] = ()  # the indices of the choices that must be made, and no others
    accepted: tuple[str, ...] = ()  # by a blank
    tolerance: float | None = None  # absolute; without one, a number is compared as text
    follows: bool = False  # it leans on the question before it, and is never parted from that
    explanation: Text = {}
    topic: str = ""  # a tag, such as "probability"

    @property
    def texts(self) -> tuple[Text, ...]:
        return self.text, *self.choices, self.explanation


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
    source_limit_kb: int | None = None  # when the problem sets one of its own, within MAX_SOURCE_BYTES
    languages: tuple[str, ...] = ()  # those that may be submitted; with none, all may

    questions: tuple[Question, ...] = ()  # make it a quiz, which has no cases and takes no program
    function: Function | None = None  # which is called, in place of a program that reads and prints
    input_file: str | None = None  # in the working folder, in place of standard input
    output_file: str | None = None
    cases: tuple[Case, ...]  # in judging order, samples first
    groups: tuple[Group, ...] = ()  # with none, the score is the share of hidden cases passed
    rules: Rules = Rules()  # for each case that has none, and for inputs that are no case
    deliberate_ties: tuple[str, ...] = ()  # the cases on which rounding is meant to decide
    checker: Source | None = None
    interactor: Source | None = None  # makes the problem interactive, and takes the checker's place
    transcripts: tuple[Transcript, ...] = ()
    validators: tuple[Validator, ...] = ()
    generator: Source | None = None

    solutions: tuple[Solution, ...] = ()  # the first accepted one is the reference
    mistakes: tuple[Mistake, ...] = ()
    steps: tuple[Step, ...] = ()
    pool: tuple[Example, ...] = ()
    editorial: Text = {}
    pitfalls: Text = {}
    starter: Text = {}  # Python source; locales differ in their comments
    starters: dict[str, Text] = {}  # the same in other languages than Python, by language
    reveal: Reveal = Reveal.SOLVED

    @property
    def reference(self) -> Solution | None:
        return next((each for each in self.solutions if each.expected == "accepted"), None)

    @property
    def interactive(self) -> bool:
        return self.interactor is not None

    @property
    def is_complete(self) -> bool:
        """Whether it can be judged as it is, with nothing left for verification to fill in."""
        return self.time_limit_ms is not None and all(case.answer for case in self.cases)

    @property
    def names_files(self) -> bool:
        return bool(self.input_file or self.output_file)

    @property
    def parameters(self) -> list[str]:
        return list(self.function.parameters) if self.function else []

    def allows(self, language: str) -> bool:
        return not self.questions and (not self.languages or language in self.languages)

    def language_refusal(self, language: str) -> Message | None:
        """Why programs in this language may not be submitted, or None if they may."""
        if self.questions:
            return msg("quiz_takes_no_program", "This problem is a quiz. It takes answers, and no program.")
        if self.allows(language):
            return None
        return msg(
            "language_not_allowed",
            "This problem does not allow the language {language}. It allows: {allowed}.",
            language=language,
            allowed=list(self.languages),
        )

    @property
    def comparison(self) -> Comparison | None:
        """How outputs are compared, to tell a learner. None under a checker or interactor."""
        if self.checker or self.interactor:
            return None
        return self.rules.comparison.for_values() if self.function else self.rules.comparison

    @property
    def python_starter(self) -> Text:
        """The author's starter or, in a function problem without one, the function's first line."""
        if self.starter or not self.function or self.function.driver:
            return self.starter
        return {"und": f"def {self.function.signature}:\n    ...\n"}

    def rules_for(self, case: Case | None) -> Rules:
        """The rules of a case or, given None, of any other input, such as a learner's own."""
        return (case and case.rules) or self.rules

    @property
    def checks_other_inputs(self) -> bool:
        """Whether an output can be checked for an input that is no case.

        It cannot when hidden cases give the checker different arguments, since any choice might be wrong.
        """
        overrides = (case.rules for case in self.cases if case.rules and not case.sample)
        return all(rules.checker_args == self.rules.checker_args for rules in overrides)

    def validator_argument_sets(self) -> list[tuple[str, ...]]:
        """The ways to validate an input that is no case, which is valid if it passes in any one of them.

        The last cases' come first, as their bounds are usually the widest. With too many to try, there
        are none, and the input goes unvalidated.
        """
        sets = dict.fromkeys(self.rules_for(case).validator_args for case in reversed(self.cases))
        return list(sets or [self.rules.validator_args]) if len(sets) <= _MAX_VALIDATOR_ARGUMENT_SETS else []

    def programs(self) -> Iterator[Source]:
        """Every program that verification or judging runs."""
        yield from filter(None, (self.checker, self.interactor))
        yield from (validator.source for validator in self.validators)
        yield from (solution.source for solution in self.solutions)
        yield from (source for mistake in self.mistakes for source in mistake.sources)

    def blobs(self) -> Iterator[Blob]:
        yield from self.images.values()
        for case in self.cases:
            yield from filter(None, (case.input, case.answer, case.shown_input, case.shown_answer))

    def fingerprint(self) -> str:
        """Equal for two problems exactly when nothing about them differs.

        Fields at their defaults are left out, so that adding a field to the model changes no fingerprint.
        """
        return _digest(self.model_dump(mode="json", exclude_defaults=True))

    def judging_fingerprint(self) -> str:
        """Equal for two problems on which any program earns the same verdict and score."""
        content = self.model_dump(mode="json", exclude_defaults=True, exclude=_NOT_JUDGING)
        for case in content["cases"]:
            for field in _NOT_JUDGING_IN_CASE:
                case.pop(field, None)
        return _digest(content)


# Any field that is not named here is taken to bear on scores, so that a change of it asks for a rejudge.
_NOT_JUDGING = {
    "title", "statement", "images", "tags", "difficulty", "credit", "editorial", "pitfalls", "starter",
    "starters", "reveal", "limit_rule", "source_limit_kb", "languages", "validators", "generator",
    "solutions", "mistakes", "pool", "deliberate_ties", "transcripts", "steps",
}  # fmt: skip
_NOT_JUDGING_IN_CASE = "name", "shown_input", "shown_answer", "explanation"


def _digest(content: dict[str, Any]) -> str:
    if function := content.get("function"):  # sorting the keys would lose the order of its parameters
        function["parameters"] = list(function["parameters"].items())
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class ProblemError(MessageError):
    """A problem cannot be read or published. The message names the file or case, and the cause."""
