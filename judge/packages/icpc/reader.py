"""Reading an ICPC package, together with our own files in it."""

import posixpath
import re
from dataclasses import replace

from judge.languages import OTHER_FAMILIES
from judge.languages.python import PYTHON
from judge.model.messages import msg
from judge.model.problem import LimitRule, Problem, ProblemError, Solution, Text
from judge.model.shared_rules import share_rules
from judge.packages import limits
from judge.packages.extras import (
    EXTRAS,
    ExtrasYaml,
    read_mistakes,
    read_pool,
    read_starter,
)
from judge.packages.icpc import programs
from judge.packages.icpc.cases import CaseReader, mark_those_without_arguments
from judge.packages.icpc.data import DataFolder, read_data
from judge.packages.icpc.domjudge import DomjudgeSettings, read_ini
from judge.packages.icpc.languages import languages_from
from judge.packages.icpc.manifest import (
    CURRENT,
    Manifest,
    limit_rule,
    read_manifest,
    stated_time_limit,
    words,
)
from judge.packages.icpc.portable import as_stored
from judge.packages.icpc.scoring import Scored, read_scoring
from judge.packages.icpc.unsupported import refuse_checker_limits, refuse_unsupported
from judge.packages.images import PDF, pdf_statement, read_images
from judge.packages.latex import read_latex
from judge.packages.leeway import with_leeway
from judge.packages.locales import UNSTATED, as_text, files_by_locale, read_markdown
from judge.packages.markdown import shown_images
from judge.packages.package import Imported, Package
from judge.packages.programs import ProgramReader
from judge.packages.rules import (
    THE_PARAMETER,
    case_warnings,
    missing_answer,
    output_limit_for,
    time_limit_note,
)
from judge.packages.yaml_files import read_yaml

_STATEMENT_FOLDERS = ["statement", "problem_statement"]


def read_icpc(package: Package, time_limit_ms: int | None, title: str, *, require_cases: bool) -> Imported:
    manifest = read_manifest(package)
    refuse_unsupported(package, manifest)
    extras = read_yaml(package, EXTRAS, ExtrasYaml, strict=True)
    package.constants = manifest.constant_values()

    # Whatever can refuse the package comes before the slow part, which is storing its cases.
    languages = tuple(dict.fromkeys(extras.languages)) or languages_from(words(manifest.languages))
    if extras.function and manifest.interactive:
        raise ProblemError(
            msg("function_and_interactive", "emberjudge.yaml: a function problem cannot be interactive")
        )
    reader = ProgramReader(package, extras.program_languages)
    checker = programs.read_output_validator(reader, manifest)
    if checker:
        refuse_checker_limits(manifest)
    ini = read_ini(package, has_checker=checker is not None, is_interactive=manifest.interactive)
    manifest = manifest.with_ini(ini)
    validators = programs.read_validators(reader)
    solutions = programs.read_solutions(reader, manifest, extras)
    reference = next((each for each in solutions if each.expected == "accepted"), None)
    mistakes = read_mistakes(package, extras, reference)
    data = read_data(package, manifest)
    validators = mark_those_without_arguments(validators, data)
    scoring = read_scoring(package, manifest, data)
    if require_cases:
        _check_complete(data, scoring, needs_answers=not (reference or manifest.interactive))
    time_limit_ms, rule = _time_limit(package, manifest, ini, time_limit_ms, reference)
    titles, statement = _statement(package)
    case_reader = CaseReader(package, manifest, extras, checker, validators)
    transcripts = case_reader.transcripts()
    cases, groups = case_reader.read(data, scoring)
    rules, cases = share_rules(cases)

    editorial = read_markdown(package, "solution/solution")
    pitfalls = read_markdown(package, "tutor/pitfalls")
    shown = [
        statement,
        editorial,
        pitfalls,
        *(each.explanation for samples in (cases, transcripts) for each in samples),
    ]
    if manifest.limits.memory is None:
        package.notes.append(
            msg(
                "memory_limit_default",
                "memory limit: {mb} MB, as the package states none",
                mb=limits.ICPC_MEMORY_LIMIT_MB,
            )
        )
    package.warnings += case_warnings(cases)
    problem = Problem(
        title=as_text(manifest.name, _locale_of(statement)) or titles or as_text(title),
        statement=statement,
        images=read_images(package, [*_STATEMENT_FOLDERS, "solution", "tutor", "tutor/samples", ""], shown),
        tags=manifest.tags(),
        difficulty=extras.difficulty,
        credit=manifest.credit(),
        time_limit_ms=None if rule else time_limit_ms or package.fallback_time_limit_ms,
        limit_rule=rule,
        memory_limit_mb=manifest.limits.memory or limits.ICPC_MEMORY_LIMIT_MB,
        output_limit_mb=manifest.limits.output or output_limit_for(cases),
        source_limit_kb=manifest.limits.code,
        languages=languages,
        function=extras.function,
        input_file=extras.input_file or data.input_file(),
        output_file=extras.output_file,
        cases=cases,
        groups=groups,
        rules=rules,
        checker=None if manifest.interactive else checker,
        interactor=checker if manifest.interactive else None,
        transcripts=transcripts,
        validators=validators,
        generator=programs.read_generator(reader),
        solutions=solutions,
        mistakes=mistakes,
        steps=tuple(each.step() for each in extras.steps),
        pool=read_pool(package, cases),
        editorial=editorial,
        pitfalls=pitfalls,
        starter=read_starter(package, PYTHON),
        starters={
            name: code for name, each in OTHER_FAMILIES.items() if (code := read_starter(package, each))
        },
        reveal=extras.reveal,
        deliberate_ties=tuple(extras.deliberate_ties),
    )
    problem = as_stored(with_leeway(package, problem), extras)
    imported = package.finish(
        problem,
        "icpc-legacy" if manifest.legacy else f"icpc-{CURRENT}",
        title=manifest.name or titles,
        time_limit_ms=time_limit_ms,
        memory_limit_mb=manifest.limits.memory,
        output_limit_mb=manifest.limits.output,
        reveal="reveal" in extras.model_fields_set,
    )
    return replace(imported, visibility=extras.visibility, starts_hidden=extras.starts_hidden)


def _check_complete(data: DataFolder, scoring: list[Scored], *, needs_answers: bool) -> None:
    if not any(data.all_cases()):
        raise ProblemError(
            msg(
                "package_lacks_cases",
                "data/: no cases; they are files like data/secret/1.in with data/secret/1.ans",
            )
        )
    for group in scoring:
        if not group.cases:
            raise ProblemError(
                msg("group_lacks_cases", "data/secret: the group {name} has no cases", name=group.name)
            )
    for case in data.all_cases():
        if case.answer is None and needs_answers:
            raise missing_answer(case.input)


def _time_limit(
    package: Package,
    manifest: Manifest,
    ini: DomjudgeSettings,
    given_ms: int | None,
    reference: Solution | None,
) -> tuple[int | None, LimitRule | None]:
    stated = (given_ms, THE_PARAMETER) if given_ms else stated_time_limit(package, manifest, ini)
    if stated:
        package.notes.append(time_limit_note(*stated))
        return stated[0], None
    if reference is None:
        if package.fallback_time_limit_ms:
            return None, None
        raise ProblemError(
            msg(
                "time_limit_underivable",
                "problem.yaml: no time limit, and no accepted solution to derive one from; give a time limit",
            )
        )
    programs.refuse_timing_rules(package)
    rule = limit_rule(manifest)
    package.notes.append(
        msg(
            "time_limit_by_rule",
            "time limit: none stated, so by the format's rule it is {multiplier} times the slowest "
            "accepted run, rounded up to {resolution_ms} ms",
            multiplier=f"{rule.multiplier:g}",
            resolution_ms=rule.resolution_ms,
        )
    )
    return None, rule


def _statement(package: Package) -> tuple[Text, Text]:
    """The titles that LaTeX statements give themselves, and the statements. Markdown wins, then LaTeX."""
    titles: Text = {}
    statement: Text = {}
    for folder in _STATEMENT_FOLDERS:
        for locale, text in read_markdown(package, f"{folder}/problem").items():
            statement.setdefault(locale, re.sub(r"\{\{(nextsample|remainingsamples)\}\}", "", text))
        for locale, name in files_by_locale(package, f"{folder}/problem", ".tex", "en").items():
            if locale not in statement:
                title, statement[locale] = read_latex(package, name)
                titles[locale] = title[: limits.MAX_TITLE_CHARS]
    statement = _pdf_statements(package, statement) | statement
    if not statement:
        package.warnings.append(
            msg(
                "package_lacks_statement",
                "the problem has no statement; write one in statement/problem.en.md",
            )
        )
    return as_text(titles), as_text(statement)


def _pdf_statements(package: Package, written: Text) -> Text:
    """The PDFs for locales that have no other statement. One that names no locale is made from the others."""
    found: Text = {}
    for folder in ("", *_STATEMENT_FOLDERS):  # DOMjudge keeps its PDF at the top
        found |= files_by_locale(package, posixpath.join(folder, "problem"), PDF)
    if written:
        shown = shown_images([written]).names if found else set()
        found = {
            locale: name
            for locale, name in found.items()
            if UNSTATED not in (locale, *written) and posixpath.basename(name) not in shown
        }
    return {locale: pdf_statement(posixpath.basename(name)) for locale, name in found.items()}


def _locale_of(statement: Text) -> str:
    """The locale of a title that does not state one."""
    return next(iter(statement)) if len(statement) == 1 else UNSTATED
