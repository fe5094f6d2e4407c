"""A problem given as JSON."""

from collections import Counter
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, StrictInt, StringConstraints, model_validator

from judge.languages import OtherFamily, language_named
from judge.model.blobs import CHUNK_BYTES, Blob, BlobStore
from judge.model.function import Function
from judge.model.messages import Message, msg
from judge.model.problem import (
    MAX_MEMORY_LIMIT_MB,
    MAX_PROGRAM_FILES,
    MAX_SOURCE_BYTES,
    MAX_TIME_LIMIT_MS,
    Case,
    Comparison,
    Difficulty,
    Group,
    HeaderName,
    Mistake,
    Problem,
    ProblemError,
    Question,
    Reveal,
    Rules,
    Solution,
    Source,
    Validator,
    Visibility,
    as_case_text,
    tidy_text,
)
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, require_no_nul
from judge.packages import limits
from judge.packages.extras import FileName, LanguageName, StepYaml
from judge.packages.locales import Locale, as_text
from judge.packages.names import check_name
from judge.packages.package import Imported, prefix_errors
from judge.packages.programs import ending_of, source_of
from judge.packages.quiz.questions import quiz_problem
from judge.packages.rules import (
    NO_STATEMENT,
    case_warnings,
    check_checker,
    check_group_count,
    missing_answer,
    output_limit_for,
    time_limit_note,
)
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

UNGROUPED = "other"
_QUIZ_FIELDS = {"title", "statement", "questions", "tags", "difficulty", "editorial", "reveal", "visibility"}


def _fitting(limit: int) -> AfterValidator:
    def check(text: str) -> str:
        if len(require_no_nul(text).encode()) > limit:
            raise InvalidValue(
                msg("text_too_large", "must be at most {size} as UTF-8", size=limits.in_units(limit))
            )
        return text

    return AfterValidator(check)


def _line(length: int) -> StringConstraints:
    return StringConstraints(
        strip_whitespace=True, min_length=1, max_length=length, pattern=r"^[^\x00-\x1f]*$"
    )


# A string with constraints is also checked for lone surrogates.
Title = Annotated[str, _line(limits.MAX_TITLE_CHARS)]
Name = Annotated[str, _line(100)]
Data = Annotated[
    str,
    Field(max_length=limits.MAX_CASE_BYTES),
    AfterValidator(as_case_text),
    _fitting(limits.MAX_CASE_BYTES),
]
Markdown = Annotated[
    str, Field(max_length=limits.MAX_TEXT_BYTES), _fitting(limits.MAX_TEXT_BYTES), AfterValidator(tidy_text)
]
Hint = Annotated[str, Field(min_length=1, max_length=2000), _fitting(8000)]
Code = Annotated[
    str, Field(max_length=MAX_SOURCE_BYTES), AfterValidator(tidy_text), _fitting(MAX_SOURCE_BYTES)
]
_LOCALES = Field(max_length=limits.MAX_LOCALES)


class _Strict(StrictModel):
    model_config = ConfigDict(allow_inf_nan=False)


class CaseJson(_Strict):
    input: Data = Field(
        description="The program's standard input. Its lines, the last included, will end in LF."
    )
    answer: Data | None = Field(None, description="The expected output. Left out, the reference makes it.")
    sample: bool = Field(False, description="Samples are public, run first and earn no points.")
    name: Name | None = Field(None, description="Unique, and safe as a file name. Default: like `secret/3`.")
    group: Name | None = Field(
        None, description="Groups share 100 points equally. A group earns its points when all its cases pass."
    )


class ProgramJson(_Strict):
    language: LanguageName = Field(DEFAULT_LANGUAGE, description="Such as `cpp`, `java` or `pypy`.")
    source: Code
    headers: dict[HeaderName, Code] = Field(
        {}, max_length=MAX_PROGRAM_FILES - 1, description="Files that C or C++ includes, such as `testlib.h`."
    )


class MistakeJson(ProgramJson):
    name: Name = Field(description="Unique in the problem, such as `off-by-one`.")
    source: Code = Field(description="A program with this mistake. It must fail at least one case.")
    hint: Hint | Annotated[dict[Locale, Hint], _LOCALES] = Field(
        description="Shown to a learner whose program fails in the same way."
    )


_Wording = Markdown | Annotated[dict[Locale, Markdown], _LOCALES]


class QuestionJson(_Strict):
    text: _Wording
    choices: list[_Wording] = Field([], max_length=limits.MAX_CHOICES, description="A blank has none.")
    answer: list[StrictInt | Annotated[str, _line(limits.MAX_BLANK_CHARS)]] = Field(
        min_length=1,
        max_length=100,
        description="The indices of the right choices, from 0, or the texts that a blank accepts.",
    )
    multiple: bool | None = Field(None, description="Several may be chosen. Default: if several are right.")
    tolerance: float | None = Field(None, ge=0, lt=1e100, description="How far a blank's number may be off.")
    follows: bool = Field(False, description="It stays after the question before it, in any pupil's order.")
    explanation: _Wording = ""
    topic: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        "", description="A tag, such as `probability`."
    )

    def question(self) -> Question:
        right = tuple(each for each in self.answer if isinstance(each, int) and self.choices)
        return Question(
            text=as_text(self.text),
            choices=tuple(map(as_text, self.choices)),
            multiple=len(set(right)) > 1 if self.multiple is None else self.multiple,
            right=right,
            accepted=tuple(str(each) for each in self.answer if each not in right),
            tolerance=self.tolerance,
            follows=self.follows,
            explanation=as_text(self.explanation),
            topic=self.topic,
        )


class ProblemJson(_Strict):
    """A problem. Each text is a string, or an object with a string per language: `{"zh": …, "en": …}`."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "title": {"zh": "两数之和", "en": "Sum of two"},
                    "statement": "Read the integers $a$ and $b$ from one line, and print $a + b$.",
                    "cases": [{"input": "1 2\n", "answer": "3\n", "sample": True}, {"input": "-5 3\n"}],
                    "reference": "a, b = map(int, input().split())\nprint(a + b)\n",
                    "tags": ["basics"],
                    "difficulty": "easy",
                }
            ]
        }
    )

    title: Title | Annotated[dict[Locale, Title], _LOCALES, Field(min_length=1)] = Field(
        description="Shown in lists and above the statement."
    )
    statement: Markdown | Annotated[dict[Locale, Markdown], _LOCALES] = Field(
        "", description="Markdown with `$math$`."
    )
    time_limit_ms: int = Field(
        limits.DEFAULT_TIME_LIMIT_MS, ge=1, le=MAX_TIME_LIMIT_MS, description="CPU time for each case."
    )
    memory_limit_mb: int = Field(
        limits.DEFAULT_MEMORY_LIMIT_MB, ge=1, le=MAX_MEMORY_LIMIT_MB, description="Memory for each case."
    )
    languages: list[LanguageName] = Field(
        [], max_length=limits.MAX_LANGUAGES, description="Those that may be submitted. Default: all."
    )
    function: Function | None = Field(
        None, description="Makes it a function problem, whose inputs and answers are JSON texts."
    )
    input_file: FileName | None = Field(
        None, description="Such as `sum.in`. Programs find each input in this file, and not on stdin."
    )
    output_file: FileName | None = Field(None, description="Programs leave their output in this file.")
    cases: list[CaseJson] = Field(
        [], min_length=1, max_length=limits.MAX_CASES, description="Judged in this order, samples first."
    )
    questions: list[QuestionJson] = Field(
        [], min_length=1, max_length=limits.MAX_QUESTIONS, description="In place of `cases`: makes it a quiz."
    )
    reference: Code | ProgramJson | None = Field(
        None,
        description="A solution, in Python if it is a string. It fills in missing answers "
        "and must pass the given ones.",
    )
    tags: list[Name] = Field([], max_length=50, description="Topics, for filtering the list of problems.")
    difficulty: Difficulty | None = Field(None, description="Shown in the list.")
    editorial: Markdown | Annotated[dict[Locale, Markdown], _LOCALES] | None = Field(
        None, description="How to solve the problem, in Markdown."
    )
    starter: Code | Annotated[dict[Locale, Code], _LOCALES] | None = Field(
        None, description="The Python code that the editor starts with."
    )
    starters: dict[OtherFamily, Code | Annotated[dict[Locale, Code], _LOCALES]] = Field(
        {}, description="The code that the editor starts with in other languages."
    )
    reveal: Reveal = Field(Reveal.SOLVED, description="When learners see the editorial and the reference.")
    visibility: Visibility | None = Field(
        None,
        description="Hidden is for exams. By default it stays, or starts public; a teacher's starts hidden.",
    )
    float_tolerance: float | None = Field(
        None,
        ge=0,
        description="Numbers pass when their absolute or relative error is at most this. "
        "With `function`, the default is 1e-6.",
    )
    deliberate_ties: list[Name] = Field(
        [],
        max_length=limits.MAX_CASES,
        description="Names of the cases on which rounding is meant to decide. They are compared as they are.",
    )
    mistakes: list[MistakeJson] = Field(
        [], max_length=limits.MAX_MISTAKES, description="Known ways to get the problem wrong."
    )
    steps: list[StepYaml] = Field(
        [], max_length=limits.MAX_STEPS, description="Values of the reference that a counterexample shows."
    )
    validator: Code | ProgramJson | None = Field(
        None, description="Gets each input on standard input, and exits with 42 if it is valid."
    )
    checker: Code | ProgramJson | None = Field(
        None,
        description="Takes the place of the token comparison. Gets the paths of the input, the answer "
        "and a feedback folder as arguments, and the output on standard input. "
        "Exits with 42 to accept, 43 to reject.",
    )

    @model_validator(mode="before")
    @classmethod
    def _require_cases_or_questions(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.keys() <= cls.model_fields.keys() - {"cases", "questions"}:
            return given | {"cases": []}  # which is then refused under its own name
        return given


def read_json(spec: ProblemJson, store: BlobStore) -> Imported:
    """Turn a problem given as JSON into the model, putting its cases in `store`. Raises ProblemError."""
    if spec.questions:
        return _read_quiz(spec)
    if spec.checker and spec.float_tolerance is not None:
        raise ProblemError(
            msg(
                "tolerance_with_checker",
                "float_tolerance has no effect with a checker; give only one of them",
            )
        )
    checker = check_checker(_program(spec.checker, "checker"), "checker") if spec.checker else None
    _refuse_repeats("mistakes", [mistake.name for mistake in spec.mistakes])
    mistakes = tuple(map(read_mistake, spec.mistakes))
    if "time_limit_ms" in spec.model_fields_set:
        notes = [time_limit_note(spec.time_limit_ms, "time_limit_ms")]
    else:
        notes = [msg("time_limit_json_default", "time limit: {ms} ms, the default", ms=spec.time_limit_ms)]
    cases = _cases(spec, store, notes)
    groups = list(dict.fromkeys(case.group for case in cases if case.group))
    comparison = Comparison(absolute_tolerance=spec.float_tolerance, relative_tolerance=spec.float_tolerance)
    problem = Problem(
        title=as_text(spec.title),
        statement=as_text(spec.statement),
        tags=tuple(dict.fromkeys(spec.tags)),
        difficulty=spec.difficulty,
        time_limit_ms=spec.time_limit_ms,
        memory_limit_mb=spec.memory_limit_mb,
        output_limit_mb=output_limit_for(cases),
        languages=tuple(dict.fromkeys(spec.languages)),
        function=spec.function,
        input_file=spec.input_file,
        output_file=spec.output_file,
        cases=cases,
        groups=tuple(Group(name=name, points=100 / len(groups)) for name in groups),
        rules=Rules(comparison=comparison),
        checker=checker,
        validators=(_validator(spec.validator),) if spec.validator else (),
        solutions=(_reference(spec.reference),) if spec.reference else (),
        mistakes=mistakes,
        steps=tuple(each.step() for each in spec.steps),
        editorial=as_text(spec.editorial),
        starter=as_text(spec.starter),
        starters={name: code for name, given in spec.starters.items() if (code := as_text(given))},
        reveal=spec.reveal,
        deliberate_ties=tuple(spec.deliberate_ties),
    )
    warnings = case_warnings(cases)
    if not problem.statement:
        warnings.append(NO_STATEMENT)
    defaulted = {"time_limit_ms", "memory_limit_mb", "output_limit_mb", "reveal"} - spec.model_fields_set
    return Imported(problem, "json", notes, warnings, frozenset(defaulted), spec.visibility)


def _read_quiz(spec: ProblemJson) -> Imported:
    if unused := sorted(spec.model_fields_set - _QUIZ_FIELDS):
        raise ProblemError(msg("not_for_a_quiz", "a quiz cannot have: {fields}", fields=unused))
    problem = quiz_problem(
        [each.question() for each in spec.questions],
        title=as_text(spec.title),
        statement=as_text(spec.statement),
        tags=tuple(dict.fromkeys(spec.tags)),
        difficulty=spec.difficulty,
        editorial=as_text(spec.editorial),
        reveal=spec.reveal,
    )
    return Imported(problem, "json", [], [], frozenset({"reveal"} - spec.model_fields_set), spec.visibility)


def _cases(spec: ProblemJson, store: BlobStore, notes: list[Message]) -> tuple[Case, ...]:
    groups = {case.group for case in spec.cases if case.group and not case.sample}
    if "sample" in groups:
        raise ProblemError(
            msg("group_named_sample", "cases: a group must not be named sample; set `sample` to true instead")
        )
    check_group_count(len({case.group or UNGROUPED for case in spec.cases if not case.sample}))
    numbers = Counter[str]()
    cases = []
    for index, given in enumerate(spec.cases):
        group = None if given.sample or not groups else given.group or UNGROUPED
        folder = "sample" if given.sample else f"secret/{group}" if group else "secret"
        numbers[folder] += 1
        with prefix_errors(f"cases.{index}"):
            check_name(group or folder)
            name = check_name(given.name or f"{folder}/{numbers[folder]}")
        if given.answer is None and not spec.reference:
            raise missing_answer(f"cases.{index} ({name})")
        if group and not given.group:
            notes.append(msg("case_put_in_group", "{name}: put in the group {group}", name=name, group=group))
        elif given.group and not group:
            notes.append(msg("sample_in_no_group", "{name}: samples are in no group", name=name))
        answer = None if given.answer is None else _put(store, given.answer)
        data = _put(store, given.input)
        cases.append(Case(name=name, group=group, sample=given.sample, input=data, answer=answer))
    _refuse_repeats("cases", [case.name for case in cases])
    return tuple(sorted(cases, key=lambda case: not case.sample))


def _put(store: BlobStore, text: str) -> Blob:
    return store.put(text[at : at + CHUNK_BYTES].encode() for at in range(0, len(text), CHUNK_BYTES))


def read_mistake(given: MistakeJson) -> Mistake:
    if not (hint := as_text(given.hint)):
        raise ProblemError(msg("json_mistake_lacks_hint", "mistakes: {name} needs a hint", name=given.name))
    return Mistake(name=given.name, hint=hint, sources=(_program(given),))


def _program(given: str | ProgramJson, stem: str | None = None) -> Source:
    """A program whose file is named for `stem`, or else as a submission's is."""
    program = ProgramJson.model_construct(source=given) if isinstance(given, str) else given
    language = language_named(program.language)
    entry = stem + language.endings[0] if stem and not language.keeps_entry else language.entry
    return source_of(entry, {entry: program.source} | program.headers, program.language)


def _reference(given: str | ProgramJson) -> Solution:
    source = _program(given)
    return Solution(name=f"accepted/reference{ending_of(source)}", source=source)


def _validator(given: str | ProgramJson) -> Validator:
    source = _program(given, "validate")
    return Validator(name=source.entry, source=source)


def _refuse_repeats(key: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ProblemError(
                msg(
                    "name_repeated",
                    "{key}: the name {name} is used {count} times",
                    key=key,
                    name=name,
                    count=count,
                )
            )
