"""Our own files in a package: emberjudge.yaml, with its mistakes, and the pool of counterexamples."""

from collections.abc import Iterable, Mapping

from pydantic import Field, ValidationError, field_validator

from judge.blobs import Blob
from judge.packages import limits
from judge.packages.locales import Locale, as_text
from judge.packages.package import Package, prefix_errors
from judge.packages.text import tidy_source
from judge.packages.yaml_files import Section, describe
from judge.problem import MAX_SOURCE_BYTES, Case, Difficulty, Example, Mistake, ProblemError, Reveal, Solution
from judge.sources import python_source

EXTRAS = "emberjudge.yaml"
POOL = "tutor/pool.jsonl"
_POOL_LINE = '{"input": "...", "answer": "..."}'


class VariantYaml(Section):
    replace: dict[str, str] = Field({}, max_length=100)
    file: str = ""


class MistakeYaml(Section):
    # Checked by `read_mistakes`, so that a misspelt key is reported before the key that it leaves missing.
    name: str = Field("", max_length=100)
    hint: str | dict[Locale, str] = ""
    approximate: bool = False
    variants: list[VariantYaml] = Field([], max_length=limits.MAX_VARIANTS)


class ExtrasYaml(Section):
    difficulty: Difficulty | None = None
    reveal: Reveal = Reveal.SOLVED
    reference: str = ""
    mistakes: list[MistakeYaml] = Field([], max_length=limits.MAX_MISTAKES)
    # An export uses these three for what the ICPC format cannot say.
    case_names: dict[str, str] = Field({})
    group_names: dict[str, str] = Field({})
    verbatim: set[str] = Field(set())

    @field_validator("difficulty", "reveal", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    def mistake_files(self) -> set[str]:
        return {variant.file for mistake in self.mistakes for variant in mistake.variants}


def apply_edits(source: str, edits: Mapping[str, str]) -> str:
    """Replace each old text by its new one, in order. Each must occur exactly once when its turn comes."""
    for old, new in edits.items():
        first = source.find(old)
        if first < 0:
            raise ProblemError(f"the text to replace, {old!r}, does not occur in the reference")
        if first != source.rfind(old):
            raise ProblemError(f"the text to replace, {old!r}, occurs more than once in the reference")
        source = source.replace(old, new)
    return source


def read_mistakes(package: Package, extras: ExtrasYaml, reference: Solution | None) -> tuple[Mistake, ...]:
    mistakes: dict[str, Mistake] = {}
    for number, given in enumerate(extras.mistakes, 1):
        with prefix_errors(f"{EXTRAS}: mistake {given.name or number}"):
            hint = as_text(given.hint)
            if not (given.name and hint and given.variants):
                raise ProblemError("needs a name, a hint and at least one variant")
            if given.name in mistakes:
                raise ProblemError("is listed twice")
            sources = tuple(
                python_source(_variant(package, variant, reference)) for variant in given.variants
            )
        mistakes[given.name] = Mistake(
            name=given.name, hint=hint, sources=sources, approximate=given.approximate
        )
    return tuple(mistakes.values())


def _variant(package: Package, variant: VariantYaml, reference: Solution | None) -> str:
    if bool(variant.file) == bool(variant.replace):
        raise ProblemError("each variant needs either `replace` or `file`")
    if variant.file:
        if variant.file not in package:
            raise ProblemError(f"{variant.file} is not in the package")
        return package.source(variant.file)
    if reference is None:
        raise ProblemError("`replace` edits the reference solution, and there is none")
    source = tidy_source(apply_edits(reference.source.text, variant.replace))
    if len(source.encode()) > MAX_SOURCE_BYTES:
        raise ProblemError(f"the edited program is larger than {limits.in_units(MAX_SOURCE_BYTES)}")
    package.count_text("replace", len(source))
    return source


def read_pool(package: Package, cases: Iterable[Case]) -> tuple[Example, ...]:
    if POOL not in package:
        return ()
    hidden = {case.input for case in cases if not case.sample}
    text = package.text(POOL, limits.MAX_POOL_BYTES).rstrip()
    if text.count("\n") >= limits.MAX_POOL_EXAMPLES:
        raise ProblemError(f"{POOL}: more than {limits.MAX_POOL_EXAMPLES:,} lines")
    pool = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            example = Example.model_validate_json(line)
        except ValidationError as error:
            cause = describe(error).replace("at line 1 column", "at column")
            raise ProblemError(f"{POOL}: line {number}: {cause}; each line must be {_POOL_LINE}") from error
        if "\0" in example.input + example.answer:
            raise ProblemError(f"{POOL}: line {number}: has a NUL character")
        if Blob.of(example.input.encode()) in hidden:
            package.notes.append(f"{POOL}: line {number} dropped, as it would reveal a hidden case")
        else:
            pool.append(example)
    return tuple(pool)
