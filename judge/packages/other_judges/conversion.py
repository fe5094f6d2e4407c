"""What the other judges' formats have in common, and how it becomes a problem."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from judge.languages import FAMILIES, LANGUAGES
from judge.model.messages import msg
from judge.model.problem import (
    MAX_MEMORY_LIMIT_MB,
    Case,
    Comparison,
    Group,
    Problem,
    ProblemError,
    Rules,
    Solution,
    Source,
    Text,
    tidy_text,
)
from judge.packages import limits
from judge.packages.file_names import FileNames
from judge.packages.images import read_images
from judge.packages.locales import as_text, likely_locale
from judge.packages.other_judges.html import statement_too_large
from judge.packages.other_judges.samples import TypedSample, sample_cases, with_samples_as_text
from judge.packages.package import Fallback, Imported, Package
from judge.packages.programs import source_of
from judge.packages.rules import (
    NO_STATEMENT,
    THE_PARAMETER,
    check_case_count,
    check_group_count,
    check_time_limit,
    output_limit_for,
    time_limit_note,
)

_FAMILY_NAMES = {
    "python": r"py(?!.*2$).*",
    "cpp": r"(c|g|clang)\+\+.*|cc\b.*|cpp.*",
    "c": r"c|clang|gcc",
    "javascript": r"js|node(\.?js)?",
    "go": r"golang",
    "rust": r"rs",
}
_HEADINGS = {"en": ("Input", "Output", "Notes"), "zh": ("输入格式", "输出格式", "提示")}
_MAX_TAGS = 50


@dataclass
class ForeignProblem:
    format: str
    title: str
    statement: Text
    time_limit_ms: float | None  # None if the caller's stands in
    memory_limit_mb: float
    cases: Sequence[Case]
    groups: Sequence[Group] = ()
    samples: Sequence[TypedSample] = ()
    name: str = ""  # its id on the other judge
    tags: Sequence[str] = ()
    credit: str = ""
    image_folders: Sequence[str] = ("",)
    comparison: Comparison = field(default_factory=Comparison)
    file_names: FileNames = field(default_factory=FileNames)
    checker: Source | None = None
    interactor: Source | None = None
    reference: tuple[Solution, ...] = ()  # which must pass, unlike `solutions`
    families: Iterable[str] = tuple(FAMILIES)  # of the languages that may be submitted
    solutions: Mapping[str, str] = field(default_factory=dict)  # by family, like the next
    starters: Mapping[str, str] = field(default_factory=dict)


def family_named(name: str) -> str:
    """Our family for another judge's name of a language, or else that name."""
    name = name.strip().lower()
    return next((family for family, names in _FAMILY_NAMES.items() if re.fullmatch(names, name)), name)


def unwrapped_families(package: Package, wrapped: Iterable[str]) -> list[str]:
    """The families for which a problem puts no code of its own around a submission."""
    if left_out := sorted(set(wrapped).intersection(FAMILIES)):
        package.warnings.append(
            msg(
                "wrapped_languages",
                "not offered, as the problem wraps submitted code in its own: {languages}",
                languages=left_out,
            )
        )
    return [family for family in FAMILIES if family not in left_out]


def from_sections(description: str, input_format: str, output_format: str, notes: str) -> Text:
    sections = input_format, output_format, notes
    headings = _HEADINGS[likely_locale(description + "".join(sections))]
    parts = [f"## {heading}\n\n{text}" for heading, text in zip(headings, sections, strict=True) if text]
    return as_text(tidy_text("\n\n".join(filter(None, [description, *parts]))) + "\n")


def groups_by_score(name: str, scores: Sequence[float]) -> tuple[list[Group], list[str]]:
    """Groups in which each case earns its own score, and the name of each case's group."""
    distinct = list(dict.fromkeys(scores))
    check_group_count(len(distinct))
    names = {score: f"{name}-{n}" if distinct[1:] else name for n, score in enumerate(distinct, 1)}
    groups = [Group(name=names[each], points=each * scores.count(each), rule="share") for each in distinct]
    return groups, [names[score] for score in scores]


def unsupported(setting: str) -> ProblemError:
    return ProblemError(msg("setting_unsupported", "`{setting}` is not supported", setting=setting[:100]))


def unreadable_limit(name: str, given: str) -> ProblemError:
    return ProblemError(
        msg(
            "limit_unreadable",
            "{name}: {given!r} is no number with a known unit",
            name=name,
            given=given[:40],
        )
    )


def finish(package: Package, foreign: ForeignProblem, time_limit_ms: int | None, title: str) -> Imported:
    if not foreign.cases:
        raise ProblemError(msg("export_lacks_tests", "the problem has no test data"))
    check_case_count(len(foreign.cases) + len(foreign.samples))
    origin = THE_PARAMETER if time_limit_ms else foreign.format
    limit_ms = check_time_limit(time_limit_ms or foreign.time_limit_ms or 0, origin)
    package.notes.append(time_limit_note(limit_ms, origin))
    families = [family for family in FAMILIES if family in foreign.families]
    if not families:
        raise ProblemError(
            msg(
                "export_lacks_language",
                "the problem takes no whole program in a language that this judge knows",
            )
        )
    if not foreign.statement:
        package.warnings.append(NO_STATEMENT)
    if not (foreign.checker or foreign.interactor or foreign.comparison.space_sensitive):
        package.notes.append(
            msg("compared_by_tokens", "outputs are compared token by token, so spacing does not matter here")
        )
    samples, unusable = sample_cases(package, foreign.samples, foreign.cases)
    statement = with_samples_as_text(foreign.statement, unusable)
    if any(len(text.encode()) > limits.MAX_TEXT_BYTES for text in statement.values()):
        raise statement_too_large()
    starters = {name: as_text(code) for name in families if (code := foreign.starters.get(name, "")).strip()}
    scored = [(group.rule, group.requires) for group in foreign.groups] != [("share", ())]
    cases = (
        *samples,
        *(case if scored else case.model_copy(update={"group": None}) for case in foreign.cases),
    )
    problem = Problem(
        title=as_text(one_line(foreign.title) or title),
        statement=statement,
        images=read_images(package, foreign.image_folders, [statement]),
        tags=as_tags(foreign.tags),
        credit=one_line(foreign.credit),
        time_limit_ms=limit_ms,
        memory_limit_mb=_memory_limit(foreign.memory_limit_mb),
        output_limit_mb=output_limit_for(cases),
        languages=_languages(families),
        cases=cases,
        groups=tuple(foreign.groups) if scored else (),
        rules=Rules(comparison=foreign.comparison),
        checker=foreign.checker,
        interactor=foreign.interactor,
        solutions=foreign.reference or _solution(foreign.solutions, families),
        starter=starters.pop("python", {}),
        starters=starters,
        **foreign.file_names,
    )
    imported = package.finish(
        problem, foreign.format, title=foreign.title.strip(), output_limit_mb=False, reveal=False
    )
    usable = [sample for sample in foreign.samples if sample not in unusable]
    return replace(
        imported, name=foreign.name, fallbacks=_fallbacks(usable, problem.solutions != foreign.reference)
    )


def as_tags(given: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, given))))[:_MAX_TAGS]


def one_line(text: str) -> str:
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()[: limits.MAX_TITLE_CHARS].strip()


def _memory_limit(megabytes: float) -> int:
    if not 0 < megabytes <= MAX_MEMORY_LIMIT_MB:
        raise ProblemError(
            msg(
                "memory_limit_out_of_range",
                "the memory limit must be from 1 to {most} MB, not {given:g}",
                most=MAX_MEMORY_LIMIT_MB,
                given=megabytes,
            )
        )
    return math.ceil(megabytes)


def _languages(families: list[str]) -> tuple[str, ...]:
    allowed = tuple(name for name, language in LANGUAGES.items() if language.family in families)
    return () if len(allowed) == len(LANGUAGES) else allowed


def _solution(solutions: Mapping[str, str], families: list[str]) -> tuple[Solution, ...]:
    """One is enough to check the answers with, and each further one would have to be compiled."""
    for family in families:
        if (code := solutions.get(family, "")).strip():
            language = LANGUAGES[family]
            source = source_of(language.entry, {language.entry: code}, family)
            return (Solution(name=f"accepted/solution{language.endings[0]}", source=source),)
    return ()


def _fallbacks(samples: list[TypedSample], has_solution: bool) -> tuple[Fallback, ...]:
    """The other judge held neither its samples nor its solutions to the tests, so either may be wrong."""
    fallbacks = []
    if samples:
        remark = msg("samples_not_judged", "the samples are shown in the statement, and not judged")
        fallbacks.append(Fallback(partial(_without_sample_cases, samples), remark))
    if has_solution:
        remark = msg("solution_left_out", "the solution that came with the problem was left out")
        fallbacks.append(Fallback(lambda problem: problem.model_copy(update={"solutions": ()}), remark))
    return tuple(fallbacks)


def _without_sample_cases(samples: list[TypedSample], problem: Problem) -> Problem:
    hidden = tuple(case for case in problem.cases if not case.sample)
    statement = with_samples_as_text(problem.statement, samples)
    return problem.model_copy(update={"cases": hidden, "statement": statement})
