"""Finds the programs of a package: checker or interactor, input validators, generator and solutions."""

import ast
import posixpath
import re
from typing import Literal

from judge.checking.checktestdata import CHECKTESTDATA
from judge.kit import stored_validator, without_kit
from judge.languages import language_named
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError, Solution, Source, Validator
from judge.packages import limits
from judge.packages.extras import ExtrasYaml
from judge.packages.icpc.manifest import Manifest, words
from judge.packages.package import Package
from judge.packages.programs import (
    HEADERS,
    PYTHON_2,
    CannotRun,
    ProgramReader,
    as_submission,
    family_of,
    source_of,
)
from judge.packages.rules import check_checker

CHECKER, GENERATORS, VALIDATORS = "output_validator", "generators", "input_validators"

_SUBMISSIONS_YAML = "submissions/submissions.yaml"
_NO_PROGRAMS = (".md", ".txt", *HEADERS)
_REJECTED = {
    "wrong_answer",
    "time_limit_exceeded",
    "run_time_error",
    "runtime_error",
    "memory_limit_exceeded",
    "output_limit_exceeded",
    "partially_accepted",
    "rejected",
    "brute_force",
}


def read_output_validator(reader: ProgramReader, manifest: Manifest) -> Source | None:
    """The checker or, in an interactive problem, the interactor."""
    package = reader.package
    custom = "custom" in words(manifest.validation) or manifest.interactive
    inside = package.children(CHECKER)
    programs = [CHECKER] if len(inside) > 1 else inside
    if custom or not manifest.legacy:
        programs += _programs_in(package, "output_validators")
    else:
        reason = msg("checker_not_asked_for", "problem.yaml does not say `validation: custom`")
        package.skip("output_validators", reason, warn=True)
    if not programs:
        if manifest.interactive:
            raise ProblemError(
                msg(
                    "interactor_missing",
                    "problem.yaml: the problem is interactive, but {folder}/ holds no interactor",
                    folder="output_validators" if manifest.legacy else CHECKER,
                )
            )
        if custom:
            raise ProblemError(
                msg(
                    "checker_missing",
                    "problem.yaml: validation is custom, but output_validators/ holds no checker",
                )
            )
        return None
    path, *others = programs
    if others:
        raise ProblemError(
            msg("several_checkers", "output_validators/: more than one checker is not supported")
        )
    try:
        source = reader.read(path)
    except CannotRun as error:
        raise ProblemError(
            msg(
                "checker_cannot_run",
                "{name}: this checker cannot be run here, as {obstacle}",
                name=path,
                obstacle=error.message,
            )
        ) from error
    if binary := next(filter(reader.is_binary, package.under(path)), None):
        raise ProblemError(
            msg("checker_has_binary", "{file}: a checker can have only text files", file=binary)
        )
    return check_checker(source, path)


def read_validators(reader: ProgramReader) -> tuple[Validator, ...]:
    package, validators = reader.package, dict[str, Validator]()
    for path in _programs_in(package, "input_format_validators") + _programs_in(package, VALIDATORS):
        try:
            validator = stored_validator(
                Validator(name=posixpath.basename(path), source=_validator(reader, path))
            )
            validators[validator.name] = validator
        except CannotRun as error:
            package.skip(path, _cannot_run(error), warn=True)
        if len(validators) > limits.MAX_VALIDATORS:
            raise ProblemError(
                msg(
                    "too_many_validators",
                    "{name}: more than {most} input validators",
                    name=path,
                    most=limits.MAX_VALIDATORS,
                )
            )
    return tuple(validators[name] for name in sorted(validators))


def read_generator(reader: ProgramReader) -> Source | None:
    package = reader.package
    names = [name for name in package.starting_with(f"{GENERATORS}/generate.") if family_of(name)]
    if not names:
        package.skip(
            GENERATORS,
            msg(
                "generator_not_ours",
                "the only generator that we run is generators/generate.py, or .c, .cpp or .java",
            ),
        )
        return None
    name = min(names, key=lambda name: (not name.endswith("/generate.py"), name))
    try:
        return without_kit(reader.read(GENERATORS, name.removeprefix(f"{GENERATORS}/")))
    except CannotRun as error:
        package.skip(GENERATORS, _cannot_run(error), warn=True)
        return None


def read_solutions(reader: ProgramReader, manifest: Manifest, extras: ExtrasYaml) -> tuple[Solution, ...]:
    """The reference first. Unless one is named, that is a Python solution, since every host can run it."""
    package, solutions, taken = reader.package, [], extras.mistake_files() - {extras.reference}
    for folder in package.children("submissions"):
        verdict = posixpath.basename(folder)
        if folder == _SUBMISSIONS_YAML:
            continue
        if verdict != "accepted" and verdict not in _REJECTED:
            package.skip(folder, msg("solution_misfiled", "not in a folder named for a verdict"))
            continue
        expected: Literal["accepted", "rejected"] = "accepted" if verdict == "accepted" else "rejected"
        for program in _programs_in(package, folder):
            inside = package.under(program)
            path = inside[0] if len(inside) == 1 else program
            if path not in taken and (source := _solution(reader, path, manifest)):
                name = path.removeprefix("submissions/")
                solutions.append(Solution(name=name, source=source, expected=expected))
    if len(solutions) > limits.MAX_SOLUTIONS:
        raise ProblemError(
            msg("too_many_solutions", "submissions/: more than {most} solutions", most=limits.MAX_SOLUTIONS)
        )
    reference = extras.reference.removeprefix("submissions/")
    if reference and not any(each.name == reference and each.expected == "accepted" for each in solutions):
        raise ProblemError(
            msg(
                "reference_not_accepted",
                "emberjudge.yaml: reference: {file} is no solution in submissions/accepted/",
                file=extras.reference,
            )
        )
    return tuple(
        sorted(solutions, key=lambda each: (each.name != reference, not _is_python(each.source), each.name))
    )


def refuse_timing_rules(package: Package) -> None:
    """Refuse a submissions.yaml that chooses the solutions from which the time limit is derived."""
    text = package.text(_SUBMISSIONS_YAML) if _SUBMISSIONS_YAML in package else ""
    if key := re.search(r"\b(use_for_time_limit|permitted)['\"]?\s*:", text):
        raise ProblemError(
            msg(
                "timing_rules_unsupported",
                "{file}: {key} changes how the time limit is derived, which is not supported; "
                "give a time limit",
                file=_SUBMISSIONS_YAML,
                key=key[1],
            )
        )


def _programs_in(package: Package, folder: str) -> list[str]:
    return [path for path in package.children(folder) if not path.lower().endswith(_NO_PROGRAMS)]


def _cannot_run(error: CannotRun) -> Message:
    return msg("program_cannot_run", "it cannot be run here, as {obstacle}", obstacle=error.message)


def _validator(reader: ProgramReader, path: str) -> Source:
    file, *others = reader.package.under(path) or [path]
    if others or not file.lower().endswith(CHECKTESTDATA):
        return reader.read(path)
    name = posixpath.basename(file)
    return source_of(name, {name: reader.package.source(file)})


def _solution(reader: ProgramReader, path: str, manifest: Manifest) -> Source | None:
    try:
        source = as_submission(reader.read(path))
        if manifest.legacy and _is_python(source) and _is_python_2(source.text):
            raise CannotRun(PYTHON_2)
    except CannotRun as error:
        reader.package.skip(path, _cannot_run(error))
        return None
    return source


def _is_python(source: Source) -> bool:
    return language_named(source.language).is_python


def _is_python_2(source: str) -> bool:
    """Whether a solution has a print statement, or needs names that only Python 2 has."""
    if not re.search(r"\bprint [^(]|raw_input|xrange", source):
        return False
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, RecursionError, MemoryError) as error:
        return "Missing parentheses" in str(error)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    defined = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    defined |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    defined |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    # A program written for both versions tries the old names, or asks which version it is on.
    adapts = "NameError" in source or "version_info" in source
    return not adapts and any(name.id in {"raw_input", "xrange"} - defined for name in names)
