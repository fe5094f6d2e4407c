"""Our own files in a package: emberjudge.yaml, with its mistakes, and the pool of counterexamples."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints, ValidationError, field_validator

from judge.languages import Language
from judge.model.blobs import Blob
from judge.model.function import Function
from judge.model.messages import msg
from judge.model.problem import (
    FILE_NAME,
    MAX_SOURCE_BYTES,
    Case,
    Difficulty,
    Example,
    Mistake,
    ProblemError,
    Reveal,
    Solution,
    Source,
    Step,
    Text,
    Visibility,
    tidy_text,
)
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, require_no_nul
from judge.packages import limits
from judge.packages.json_files import parse_json
from judge.packages.locales import Locale, as_text, files_by_locale
from judge.packages.package import Package, missing_file, prefix_errors
from judge.packages.programs import ProgramReader, as_submission, family_of, source_of, stated_language
from judge.packages.yaml_files import Section, describe

EXTRAS = "emberjudge.yaml"
POOL = "tutor/pool.jsonl"
STARTER = "tutor/starter"
_POOL_LINE = '{"input": "...", "answer": "..."}'

LanguageName = Annotated[str, StringConstraints(pattern=r"^[\w.+-]{1,40}$")]


def _plain_name(name: str) -> str:
    if not re.fullmatch(FILE_NAME, name):
        raise InvalidValue(msg("not_a_plain_name", "must be a plain name for a file, such as sum.in"))
    return name


FileName = Annotated[str, AfterValidator(_plain_name)]


class VariantYaml(Section):
    replace: dict[str, str] = Field({}, max_length=100)
    file: str = ""


class MistakeYaml(Section):
    # Checked by `read_mistakes`, so that a misspelt key is reported before the key that it leaves missing.
    name: str = Field("", max_length=100)
    hint: str | dict[Locale, str] = ""
    approximate: bool = False
    variants: list[VariantYaml] = Field([], max_length=limits.MAX_VARIANTS)


_StepText = Annotated[str, Field(max_length=100), AfterValidator(require_no_nul)]


class StepYaml(StrictModel):
    name: Annotated[str, Field(min_length=1, max_length=100), AfterValidator(require_no_nul)]
    title: _StepText | dict[Locale, _StepText] = ""
    of: Annotated[str, Field(max_length=500), AfterValidator(require_no_nul)] = ""
    after: _StepText = ""

    def step(self) -> Step:
        title = as_text(self.title) or as_text(self.name)
        return Step(name=self.name, title=title, of=self.of or self.name, after=self.after)


class ExtrasYaml(Section):
    difficulty: Difficulty | None = None
    reveal: Reveal = Reveal.SOLVED
    visibility: Visibility | None = None
    starts_hidden: bool = False
    languages: list[LanguageName] = Field([], max_length=limits.MAX_LANGUAGES)
    function: Function | None = None
    input_file: FileName | None = None
    output_file: FileName | None = None
    program_languages: dict[str, LanguageName] = Field({})  # by the path of a program, or of its folder
    reference: str = ""
    mistakes: list[MistakeYaml] = Field([], max_length=limits.MAX_MISTAKES)
    steps: list[StepYaml] = Field([], max_length=limits.MAX_STEPS)
    deliberate_ties: list[str] = Field([], max_length=limits.MAX_CASES)
    # An export uses these for what the ICPC format cannot say.
    case_names: dict[str, str] = Field({})
    group_names: dict[str, str] = Field({})
    group_points: dict[str, Annotated[float, Field(ge=0, le=1e15)]] = Field({})
    unstated_locales: dict[Literal["title", "statement", "editorial"], Locale] = Field({})
    verbatim: set[str] = Field(set())

    @field_validator("difficulty", "reveal", "visibility", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("languages", mode="before")
    @classmethod
    def _one_or_several(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    def mistake_files(self) -> set[str]:
        return {variant.file for mistake in self.mistakes for variant in mistake.variants}


def apply_edits(source: str, edits: Mapping[str, str]) -> str:
    """Replace each old text by its new one, in order. Each must occur exactly once when its turn comes."""
    for old, new in edits.items():
        first = source.find(old)
        if first < 0:
            raise ProblemError(
                msg(
                    "edit_not_found", "the text to replace, {old!r}, does not occur in the reference", old=old
                )
            )
        if first != source.rfind(old):
            raise ProblemError(
                msg(
                    "edit_ambiguous",
                    "the text to replace, {old!r}, occurs more than once in the reference",
                    old=old,
                )
            )
        source = source.replace(old, new)
    return source


def read_mistakes(package: Package, extras: ExtrasYaml, reference: Solution | None) -> tuple[Mistake, ...]:
    mistakes: dict[str, Mistake] = {}
    reader = ProgramReader(package, extras.program_languages)
    for number, given in enumerate(extras.mistakes, 1):
        with prefix_errors(
            msg("mistake_place", "{file}: mistake {name}", file=EXTRAS, name=given.name or number)
        ):
            hint = as_text(given.hint)
            if not (given.name and hint and given.variants):
                raise ProblemError(msg("mistake_incomplete", "needs a name, a hint and at least one variant"))
            if given.name in mistakes:
                raise ProblemError(msg("mistake_repeated", "is listed twice"))
            sources = tuple(as_submission(_variant(reader, variant, reference)) for variant in given.variants)
        mistakes[given.name] = Mistake(
            name=given.name, hint=hint, sources=sources, approximate=given.approximate
        )
    return tuple(mistakes.values())


def _variant(reader: ProgramReader, variant: VariantYaml, reference: Solution | None) -> Source:
    package = reader.package
    if bool(variant.file) == bool(variant.replace):
        raise ProblemError(msg("variant_needs_one_source", "each variant needs either `replace` or `file`"))
    if variant.file:
        if variant.file not in package and not package.under(variant.file):
            raise missing_file(variant.file)
        if variant.file in package and not family_of(variant.file):  # an unknown ending stands for Python
            return source_of(variant.file, {variant.file: package.source(variant.file)})
        return reader.read(variant.file)
    if reference is None:
        raise ProblemError(
            msg("variant_without_reference", "`replace` edits the reference solution, and there is none")
        )
    source = tidy_text(apply_edits(reference.source.text, variant.replace))
    if len(source.encode()) > MAX_SOURCE_BYTES:
        raise ProblemError(
            msg(
                "variant_too_large",
                "the edited program is larger than {limit}",
                limit=limits.in_units(MAX_SOURCE_BYTES),
            )
        )
    package.count_text("replace", len(source))
    original = reference.source
    return source_of(original.entry, original.files | {original.entry: source}, stated_language(original))


def read_starter(package: Package, language: Language) -> Text:
    """The code that the editor starts with, from the files with this language's ending."""
    names = files_by_locale(package, STARTER, language.endings[0])
    return as_text({locale: package.source(name) for locale, name in names.items()})


def read_pool(package: Package, cases: Iterable[Case]) -> tuple[Example, ...]:
    if POOL not in package:
        return ()
    hidden = {case.input for case in cases if not case.sample}
    text = package.text(POOL, limits.MAX_POOL_BYTES).rstrip()
    if text.count("\n") >= limits.MAX_POOL_EXAMPLES:
        raise ProblemError(
            msg(
                "pool_too_long",
                "{name}: more than {count:,} lines",
                name=POOL,
                count=limits.MAX_POOL_EXAMPLES,
            )
        )
    pool = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            example = parse_json(line, Example, POOL)
        except ValidationError as error:
            is_json = error.error_count() > 1 or error.errors()[0]["type"] != "json_invalid"
            cause = describe(error) if is_json else msg("pool_line_not_json", "not valid JSON")
            raise ProblemError(
                msg(
                    "pool_line_invalid",
                    "{name}: line {line}: {cause}; each line must be {form}",
                    name=POOL,
                    line=number,
                    cause=cause,
                    form=_POOL_LINE,
                )
            ) from error
        if "\0" in example.input + example.answer:
            raise ProblemError(
                msg("pool_line_nul", "{name}: line {line}: has a NUL character", name=POOL, line=number)
            )
        # A verbatim case may lack its final newline.
        if any(Blob.of(form.encode()) in hidden for form in (example.input, example.input[:-1])):
            package.notes.append(
                msg(
                    "pool_line_dropped",
                    "{name}: line {line} dropped, as it would reveal a hidden case",
                    name=POOL,
                    line=number,
                )
            )
        else:
            pool.append(example)
    return tuple(pool)
