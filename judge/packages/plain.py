"""Plain zips of cases: inputs and answers paired by name, perhaps with a statement and a reference."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import Case, Problem, ProblemError, Solution, Text
from judge.packages import limits
from judge.packages.case_files import is_input, role_and_case
from judge.packages.file_names import redirects, stated_by_hustoj
from judge.packages.foreign import refuse_beside_cases
from judge.packages.images import PDF, pdf_statement, read_images
from judge.packages.locales import LOCALE, UNSTATED, as_text
from judge.packages.names import check_name, numerically
from judge.packages.other_judges.hustoj_scores import scored_by_names
from judge.packages.package import Imported, Package
from judge.packages.programs import CannotRun, ProgramReader, as_submission, ending_of, family_of
from judge.packages.rules import (
    THE_PARAMETER,
    case_warnings,
    check_case_count,
    missing_answer,
    output_limit_for,
    time_limit_note,
)
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

_STATEMENT = re.compile(rf"(?:problem|statement|题面|题目)(?:[._]({LOCALE}))?\.(?:md|pdf)", re.I)
_NOT_STATEMENT = re.compile(r"sol|editorial|tutorial|analysis|answer|题解|解析|解答|解题|讲评|答案", re.I)
_REFERENCE = re.compile(r"(reference|ref|solution|sol|std|main|ac|标程)\.[^.]+", re.I)
_NOT_REFERENCE = re.compile(r"gen|make|maker|rand|data|valid|starter|wrong|wa\b|生成", re.I)


@dataclass
class Pair:
    name: str
    inputs: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)


def read_plain(package: Package, time_limit_ms: int | None, title: str, *, require_cases: bool) -> Imported:
    for name in package.files:
        refuse_beside_cases(package, name)
    pairs = find_pairs(package, package.files)
    check_case_count(len(pairs))
    if require_cases and not pairs:
        found = list(package.files)[:5] or msg("no_files", "no files")
        raise ProblemError(
            msg(
                "plain_no_cases",
                "no cases: expected problem.yaml, or files like 1.in and 1.out, but found {found}",
                found=found,
            )
        )
    file_names = stated_by_hustoj(package, package.files)
    solutions = read_reference(package, package.files, names_files=bool(file_names))
    for pair in pairs:
        if not pair.answers and not solutions:
            raise missing_answer(pair.inputs[0])
    stems = [posixpath.basename(pair.name) for pair in pairs]
    cases, groups = scored_by_names([read_case(package, pair) for pair in pairs], stems)
    titles, statement, folders = read_statement(package)

    origin = THE_PARAMETER if time_limit_ms else msg("from_plain_default", "the default for plain zips")
    limit_ms = time_limit_ms or limits.DEFAULT_TIME_LIMIT_MS
    samples = [pair.inputs[0] for pair in pairs if pair.name.startswith("sample/")]
    package.notes += [
        time_limit_note(limit_ms, origin),
        msg(
            "plain_samples",
            "samples, which are public: {samples}; only cases named or in a folder named sample, "
            "example or 样例 are samples",
            samples=samples or msg("no_samples", "none"),
        ),
    ]
    package.warnings += case_warnings(cases)
    problem = Problem(
        title=titles or as_text(title),
        statement=statement,
        images=read_images(package, folders, [statement]),
        time_limit_ms=limit_ms,
        memory_limit_mb=limits.DEFAULT_MEMORY_LIMIT_MB,
        output_limit_mb=output_limit_for(cases),
        cases=tuple(cases),
        groups=tuple(groups),
        solutions=solutions,
        **file_names,
    )
    return package.finish(
        problem,
        "plain",
        title=titles,
        time_limit_ms=time_limit_ms,
        memory_limit_mb=False,
        output_limit_mb=False,
        reveal=False,
    )


def find_pairs(package: Package, files: Iterable[str]) -> list[Pair]:
    pairs: dict[str, Pair] = {}
    for file in files:
        if found := role_and_case(file):
            role, name = found
            pair = pairs.setdefault(name.casefold(), Pair(name))
            if is_input(role):
                pair.name = name
                pair.inputs.append(file)
            else:
                pair.answers.append(file)
    for pair in pairs.values():
        for answer in [] if pair.inputs else pair.answers:
            package.skip(answer, msg("answer_without_input", "an answer with no input"), warn=True)
    return sorted((pair for pair in pairs.values() if pair.inputs), key=lambda pair: numerically(pair.name))


def read_case(package: Package, pair: Pair) -> Case:
    def the_one(names: list[str]) -> Blob:
        first, *others = map(package.case_data, names)
        if any(other != first for other in others):
            raise ProblemError(
                msg(
                    "plain_case_conflict",
                    "{names}: these differ but belong to the same case; keep one",
                    names=names,
                )
            )
        return first

    answer = the_one(pair.answers) if pair.answers else None
    name = check_name(pair.name)
    return Case(name=name, sample=name.startswith("sample/"), input=the_one(pair.inputs), answer=answer)


def read_reference(package: Package, files: Iterable[str], *, names_files: bool) -> tuple[Solution, ...]:
    """The one program that looks like a solution. Python comes first, since every host can run it."""
    programs = {name: posixpath.basename(name) for name in files if family_of(name)}
    python = {name: base for name, base in programs.items() if family_of(name) == DEFAULT_LANGUAGE}
    candidates = _likely_references(python) or _likely_references(programs)
    if len(candidates) != 1:
        reason = msg(
            "plain_reference_unclear",
            "name one file reference.py, or .c, .cpp or .java, to make it the reference solution",
        )
        for name in programs:
            package.skip(name, reason, warn=True)
        return ()
    (name,) = candidates
    try:
        source = as_submission(ProgramReader(package, {}).read(name))
        if not names_files and redirects(source.text):
            raise CannotRun(
                msg(
                    "plain_reference_uses_files",
                    "it calls freopen; to judge through files, put their names in input.name and output.name",
                )
            )
    except CannotRun as error:
        package.skip(name, error.message, warn=True)
        return ()
    package.notes.append(msg("plain_reference", "{name}: taken as the reference solution", name=name))
    return (Solution(name=f"accepted/reference{ending_of(source)}", source=source),)


def _likely_references(programs: dict[str, str]) -> list[str]:
    named = [name for name, base in programs.items() if _REFERENCE.fullmatch(base)]
    return named or [name for name, base in programs.items() if not _NOT_REFERENCE.match(base)]


def read_statement(package: Package) -> tuple[Text, Text, list[str]]:
    """Titles from leading headings, the statements, and the folders that they lie in."""
    texts, pdfs = ([name for name in package.files if name.lower().endswith(end)] for end in (".md", PDF))
    names = _named_statements(texts) or _named_statements(pdfs) or _only_one(texts) or _only_one(pdfs)
    if not names:
        package.warnings.append(
            msg(
                "plain_no_statement",
                "the problem has no statement; add a statement.md or statement.pdf to the zip",
            )
        )
    if len(names) > limits.MAX_LOCALES:
        raise ProblemError(
            msg(
                "plain_too_many_locales",
                "the statement comes in more than {count} languages",
                count=limits.MAX_LOCALES,
            )
        )
    titles, statement = {}, {}
    for locale, name in names.items():
        package.notes.append(msg("plain_statement", "{name}: taken as the statement", name=name))
        text = pdf_statement(posixpath.basename(name)) if name in pdfs else package.text(name)
        statement[locale] = text
        heading, _, rest = text.lstrip().partition("\n")
        if heading.startswith("# ") and len(heading) <= limits.MAX_TITLE_CHARS:
            titles[locale], statement[locale] = heading[2:].strip(), rest.lstrip("\n")
    return as_text(titles), as_text(statement), [posixpath.dirname(name) for name in names.values()]


def _named_statements(files: list[str]) -> dict[str, str]:
    matches = {name: _STATEMENT.fullmatch(posixpath.basename(name)) for name in files}
    return {match[1] or UNSTATED: name for name, match in matches.items() if match}


def _only_one(files: list[str]) -> dict[str, str]:
    likely = [name for name in files if not _NOT_STATEMENT.search(name)]
    return {UNSTATED: likely[0]} if len(likely) == 1 else {}
