"""The Python programs of a package: checker, input validators, generator and solutions."""

import ast
import io
import posixpath
import re
import tokenize
from typing import Literal

from judge.kit import stored_validator, without_kit
from judge.model.messages import Message, msg
from judge.model.problem import MAX_PROGRAM_FILES, ProblemError, Solution, Source, Validator
from judge.model.sources import python_folder, python_source
from judge.packages import limits
from judge.packages.extras import ExtrasYaml
from judge.packages.icpc.manifest import Manifest, words
from judge.packages.package import Package
from judge.packages.rules import check_checker

GENERATOR = "generators/generate.py"

_SUBMISSIONS_YAML = "submissions/submissions.yaml"
_PYTHON_2 = msg("program_is_python_2", "it is Python 2")
_PYTHON_2_LINE = re.compile(r"#!.*(python2|pypy2)")
_PYTHON = (".py", ".py3")
_CPP = (".cc", ".cpp", ".cxx", ".c++", ".c")
_OTHER_LANGUAGES = (*_CPP, ".java", ".kt", ".go", ".rs", ".hs", ".cs", ".pas", ".js", ".rb", ".ctd", ".viva")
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


def read_checker(package: Package, manifest: Manifest) -> Source | None:
    custom = "custom" in words(manifest.validation)
    inside = package.children("output_validator")
    programs = ["output_validator"] if len(inside) > 1 else inside
    if custom or not manifest.legacy:
        others = package.children("output_validators")
        programs += [each for each in others if not each.endswith((".md", ".txt", ".h"))]
    else:
        reason = msg("checker_not_asked_for", "problem.yaml does not say `validation: custom`")
        package.skip("output_validators", reason, warn=True)
    if not programs:
        if custom:
            raise ProblemError(
                msg(
                    "checker_missing",
                    "problem.yaml: validation is custom, but output_validators/ holds no checker",
                )
            )
        return None
    for program in programs:
        if obstacle := _obstacle(package, program):
            raise ProblemError(
                msg(
                    "checker_not_python",
                    "{name}: only Python checkers are supported, and {obstacle}",
                    name=program,
                    obstacle=obstacle,
                )
            )
    if len(programs) > 1:
        raise ProblemError(
            msg("several_checkers", "output_validators/: more than one checker is not supported")
        )
    for name in package.under(programs[0]):
        if _is_binary(package, name):
            raise ProblemError(
                msg("checker_has_binary", "{file}: a checker can have only text files", file=name)
            )
    return check_checker(_source(package, programs[0]), programs[0])


def read_validators(package: Package) -> tuple[Validator, ...]:
    validators: dict[str, Validator] = {}
    for program in package.children("input_format_validators") + package.children("input_validators"):
        name = posixpath.basename(program)
        if obstacle := _obstacle(package, program):
            package.skip(
                program,
                msg(
                    "validator_not_python",
                    "only Python input validators are run, and {obstacle}",
                    obstacle=obstacle,
                ),
                warn=True,
            )
        elif len(validators) == limits.MAX_VALIDATORS:
            raise ProblemError(
                msg(
                    "too_many_validators",
                    "{name}: more than {most} input validators",
                    name=program,
                    most=limits.MAX_VALIDATORS,
                )
            )
        else:
            validator = stored_validator(Validator(name=name, source=_source(package, program)))
            validators[validator.name] = validator
    return tuple(validators[name] for name in sorted(validators))


def read_generator(package: Package) -> Source | None:
    if GENERATOR not in package:
        package.skip(
            "generators",
            msg("generator_not_ours", "the only generator that we run is {file}", file=GENERATOR),
        )
        return None
    return without_kit(python_folder("generate.py", _texts(package, "generators", "generate.py")))


def read_solutions(package: Package, manifest: Manifest, extras: ExtrasYaml) -> tuple[Solution, ...]:
    solutions, taken = [], extras.mistake_files() - {extras.reference}
    for folder in package.children("submissions"):
        verdict = posixpath.basename(folder)
        if folder == _SUBMISSIONS_YAML:
            continue
        if verdict != "accepted" and verdict not in _REJECTED:
            package.skip(folder, msg("solution_misfiled", "not in a folder named for a verdict"))
            continue
        for program in package.children(folder):
            name, *others = _files(package, program)
            if name in taken:
                continue
            if others or not name.lower().endswith(_PYTHON):
                package.skip(
                    program, msg("solution_not_python", "only solutions that are one Python file are run")
                )
                continue
            source = package.source(name)
            if manifest.legacy and _is_python_2(source):
                package.skip(name, _PYTHON_2)
                continue
            expected: Literal["accepted", "rejected"] = "accepted" if verdict == "accepted" else "rejected"
            solutions.append(
                Solution(
                    name=name.removeprefix("submissions/"), source=python_source(source), expected=expected
                )
            )
    if len(solutions) > limits.MAX_SOLUTIONS:
        raise ProblemError(
            msg(
                "too_many_solutions",
                "submissions/: more than {most} Python solutions",
                most=limits.MAX_SOLUTIONS,
            )
        )
    reference = extras.reference.removeprefix("submissions/")
    if reference and not any(each.name == reference and each.expected == "accepted" for each in solutions):
        raise ProblemError(
            msg(
                "reference_not_accepted",
                "emberjudge.yaml: reference: {file} is no Python file in submissions/accepted/",
                file=extras.reference,
            )
        )
    return tuple(sorted(solutions, key=lambda each: (each.name != reference, each.name)))


def refuse_timing_rules(package: Package) -> None:
    """Refuse a submissions.yaml that chooses the solutions from which the time limit is derived."""
    text = package.text(_SUBMISSIONS_YAML) if _SUBMISSIONS_YAML in package else ""
    if key := re.search(r"\b(use_for_time_limit|permitted)['\"]?\s*:", text):
        raise ProblemError(
            msg(
                "timing_rules_unsupported",
                "{file}: {key} changes how the time limit is derived, which is not supported; "
                "give a limit with time_limit_ms (--time-limit-ms on the command line)",
                file=_SUBMISSIONS_YAML,
                key=key[1],
            )
        )


def _is_python_2(source: str) -> bool:
    """Whether a solution says so, has a print statement, or needs names that only Python 2 has."""
    if _PYTHON_2_LINE.match(source):
        return True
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


def _files(package: Package, program: str) -> list[str]:
    return [program] if program in package else package.under(program)


def _obstacle(package: Package, program: str) -> Message | None:
    """Why we cannot run a program, which is a file or a folder."""
    for name in _files(package, program):
        file = posixpath.basename(name)
        if name.lower().endswith(_CPP):
            return msg("program_is_cpp", "{file} is in C++", file=file)
        if name.lower().endswith(_OTHER_LANGUAGES):
            return msg("program_in_other_language", "{file} is in another language", file=file)
        if name.endswith(_PYTHON) and _PYTHON_2_LINE.match(package.head(name).decode("latin-1")):
            return _PYTHON_2
    if f"{program}/build" in package or f"{program}/run" in package:
        return msg("program_needs_script", "this one needs its build or run script")
    if not _entry(package, program):
        return msg("program_lacks_entry", "this one is no Python file, or folder with a __main__.py")
    return None


def _is_binary(package: Package, name: str) -> bool:
    head = package.head(name)
    return b"\0" in head and not head.startswith((b"\xff\xfe", b"\xfe\xff"))


def _entry(package: Package, program: str) -> str | None:
    candidates = [program] if program in package else package.children(program)
    names = [posixpath.basename(name) for name in candidates if name in package and name.endswith(_PYTHON)]
    return names[0] if len(names) == 1 else next((n for n in ("__main__.py", "main.py") if n in names), None)


def _source(package: Package, program: str) -> Source:
    entry = _entry(package, program)
    assert entry, "callers have ruled out any obstacle"
    files = {entry: package.source(program)} if program in package else _texts(package, program, entry)
    return python_folder(entry, files)


def _check_importable(name: str, module: str) -> None:
    """Only the entry is compiled from text. Python imports a module from bytes, and obeys its coding line."""
    try:
        declared, _ = tokenize.detect_encoding(io.BytesIO(module.encode()).readline)
    except SyntaxError:
        declared = ""
    if not module.isascii() and declared not in ("utf-8", "utf8"):
        raise ProblemError(
            msg(
                "module_coding_line",
                "{file}: this module is stored as UTF-8, so remove its coding line",
                file=name,
            )
        )


def _texts(package: Package, folder: str, entry: str) -> dict[str, str]:
    names = package.under(folder)
    if len(names) > MAX_PROGRAM_FILES:
        raise ProblemError(
            msg(
                "too_many_program_files",
                "{folder}/: a program may have at most {most} files",
                folder=folder,
                most=MAX_PROGRAM_FILES,
            )
        )
    files = {}
    for name in names:
        relative = name[len(folder) + 1 :]
        if ":" in relative:
            raise ProblemError(
                msg(
                    "colon_in_program_file",
                    "{file}: the files of a program must not have a colon in their names",
                    file=name,
                )
            )
        if name.endswith(_PYTHON):
            files[relative] = package.source(name)
            if relative != entry:
                _check_importable(name, files[relative])
        elif name.lower().endswith(_OTHER_LANGUAGES):
            package.skip(name, msg("file_not_python", "not Python"))
        elif _is_binary(package, name):
            package.skip(
                name,
                msg("only_text_beside_program", "{entry} can have only text files beside it", entry=entry),
                warn=True,
            )
        else:
            files[relative] = package.text(name)
    return files
