"""The Python programs of a package: checker, input validators, generator and solutions."""

import ast
import posixpath
import re
from typing import Literal

from judge.packages import limits
from judge.packages.extras import EXTRAS, ExtrasYaml
from judge.packages.icpc.manifest import MANIFEST, Manifest, words
from judge.packages.package import Package
from judge.packages.rules import check_checker
from judge.problem import MAX_PROGRAM_FILES, ProblemError, Solution, Source, Validator
from judge.sources import python_folder, python_source

GENERATOR = "generators/generate.py"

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
    if package.under("output_validator"):
        inside = package.children("output_validator")
        programs = inside if len(inside) == 1 else ["output_validator"]
    elif custom or not manifest.legacy:
        programs = package.children("output_validators")
        programs = [each for each in programs if not each.endswith((".md", ".txt", ".h"))]
    else:
        package.skip("output_validators", f"{MANIFEST} does not say `validation: custom`", warn=True)
        return None
    if not programs:
        if custom:
            raise ProblemError(f"{MANIFEST}: validation is custom, but output_validators/ holds no checker")
        return None
    for program in programs:
        if obstacle := _obstacle(package, program):
            raise ProblemError(f"{program}: only Python checkers are supported, and {obstacle}")
    if len(programs) > 1:
        raise ProblemError("output_validators/: more than one checker is not supported")
    return check_checker(_source(package, programs[0]), programs[0])


def read_validators(package: Package) -> tuple[Validator, ...]:
    validators: dict[str, Validator] = {}
    for program in package.children("input_format_validators") + package.children("input_validators"):
        name = posixpath.basename(program)
        if obstacle := _obstacle(package, program):
            package.skip(program, f"only Python input validators are run, and {obstacle}", warn=True)
        elif len(validators) == limits.MAX_VALIDATORS:
            raise ProblemError(f"{program}: more than {limits.MAX_VALIDATORS} input validators")
        else:
            validators[name] = Validator(name=name, source=_source(package, program))
    return tuple(validators[name] for name in sorted(validators))


def read_generator(package: Package) -> Source | None:
    if GENERATOR not in package:
        package.skip("generators", f"the only generator that we run is {GENERATOR}")
        return None
    return python_folder("generate.py", _texts(package, "generators", "generate.py"))


def read_solutions(package: Package, manifest: Manifest, extras: ExtrasYaml) -> tuple[Solution, ...]:
    solutions, taken = [], extras.mistake_files() - {extras.reference}
    for folder in package.children("submissions"):
        verdict = posixpath.basename(folder)
        if verdict != "accepted" and verdict not in _REJECTED:
            package.skip(folder, "not in a folder named for a verdict")
            continue
        for program in package.children(folder):
            name, *others = _files(package, program)
            if name in taken:
                continue
            if others or not name.lower().endswith(_PYTHON):
                package.skip(program, "only solutions that are one Python file are run")
                continue
            source = package.source(name)
            if manifest.legacy and _is_python_2(source):
                package.skip(name, "it is Python 2")
                continue
            expected: Literal["accepted", "rejected"] = "accepted" if verdict == "accepted" else "rejected"
            solutions.append(
                Solution(
                    name=name.removeprefix("submissions/"), source=python_source(source), expected=expected
                )
            )
    if len(solutions) > limits.MAX_SOLUTIONS:
        raise ProblemError(f"submissions/: more than {limits.MAX_SOLUTIONS} Python solutions")
    reference = extras.reference.removeprefix("submissions/")
    if reference and not any(each.name == reference and each.expected == "accepted" for each in solutions):
        raise ProblemError(
            f"{EXTRAS}: reference: {extras.reference} is no Python file in submissions/accepted/"
        )
    return tuple(sorted(solutions, key=lambda each: (each.name != reference, each.name)))


def _is_python_2(source: str) -> bool:
    if re.match(r"#!.*(python2|pypy2)", source):
        return True
    if re.search(r"\bprint [^(]", source):
        try:
            ast.parse(source)
        except (SyntaxError, RecursionError, MemoryError) as error:
            return "Missing parentheses" in str(error)
    return False


def _files(package: Package, program: str) -> list[str]:
    return [program] if program in package else package.under(program)


def _obstacle(package: Package, program: str) -> str | None:
    """Why we cannot run a program, which is a file or a folder."""
    for name in _files(package, program):
        if name.lower().endswith(_OTHER_LANGUAGES):
            language = "C++" if name.lower().endswith(_CPP) else "another language"
            return f"{posixpath.basename(name)} is in {language}"
    if f"{program}/build" in package or f"{program}/run" in package:
        return "this one needs its build or run script"
    return None if _entry(package, program) else "this one is no Python file, or folder with a __main__.py"


def _entry(package: Package, program: str) -> str | None:
    candidates = [program] if program in package else package.children(program)
    names = [posixpath.basename(name) for name in candidates if name in package and name.endswith(_PYTHON)]
    return names[0] if len(names) == 1 else next((n for n in ("__main__.py", "main.py") if n in names), None)


def _source(package: Package, program: str) -> Source:
    entry = _entry(package, program)
    assert entry, "callers have ruled out any obstacle"
    files = {entry: package.source(program)} if program in package else _texts(package, program, entry)
    return python_folder(entry, files)


def _texts(package: Package, folder: str, entry: str) -> dict[str, str]:
    names = package.under(folder)
    if len(names) > MAX_PROGRAM_FILES:
        raise ProblemError(f"{folder}/: a program may have at most {MAX_PROGRAM_FILES} files")
    files = {}
    for name in names:
        relative = name[len(folder) + 1 :]
        if ":" in relative:
            raise ProblemError(f"{name}: the files of a program must not have a colon in their names")
        if name.endswith(_PYTHON):
            files[relative] = package.source(name)
        elif name.lower().endswith(_OTHER_LANGUAGES):
            package.skip(name, "not Python")
        elif b"\0" in package.head(name) and not package.head(name).startswith((b"\xff\xfe", b"\xfe\xff")):
            package.skip(name, f"{entry} can have only text files beside it", warn=True)
        else:
            files[relative] = package.text(name)
    return files
