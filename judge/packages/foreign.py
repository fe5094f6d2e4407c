"""Recognising what we cannot judge faithfully, so that it is never imported as something else."""

import posixpath
import re
from collections.abc import Mapping

from judge.packages.tree import File, Link
from judge.problem import ProblemError

_INSTEAD = "use an ICPC package, a plain zip of cases, or JSON"
_FPS = f"FPS (XML) exports are not supported; {_INSTEAD}"

_SIGNATURES = {
    rb"Rar!": "a RAR archive",
    rb"7z\xbc\xaf": "a 7z archive",
    rb"\x1f\x8b": "a gzip archive",
    rb"BZh": "a bzip2 archive",
    rb"\xfd7zXZ": "an xz archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb"(?!PK).{257}ustar": "a tar archive",
}

# What other judges put beside their cases, and a plain zip has no way to honour.
_BESIDE_CASES = {
    r"config\.ya?ml": "Hydro's config.yaml (limits, subtasks, checker, file I/O) is not supported",
    r"init\.ya?ml": "DMOJ problems are not supported",
    r"problem\.conf": "UOJ problems are not supported",
    r"data\.ya?ml": "SYZOJ problems are not supported",
    r"problem\.xml": "Polygon packages are not supported",
    r"emberjudge\.yaml": "this file belongs in a package, beside a problem.yaml",
    r"(.*[-_])?interact(or|ive|ion)?([-_].*)?\.(c|cc|cpp|cxx|py)": "interactive problems are not supported",
    r"(.*[-_])?(spj|tpj|chk|check|checker)([-_].*)?\.(c|cc|cpp|cxx|pas|java|exe)|spj|checker": (
        "C++ checkers and other compiled checkers are not supported; put a Python checker in an ICPC package"
    ),
    r"(.*[-_])?(spj|chk|check|checker)([-_].*)?\.py": (
        "a plain zip cannot have a checker; put it in output_validator/ of an ICPC package"
    ),
    r"(prepend|append|template|grader)\.(c|cc|cpp|py|java)": "code templates are not supported",
    r"(input|output)\.name": "problems with file I/O are not supported",
}


def refuse_other_file_types(head: bytes) -> None:
    """Name what a file is, from its first bytes, when that is not a zip."""
    if not head:
        raise ProblemError("the file is empty, not a zip")
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise ProblemError(f"the file is {kind}, not a zip; unpack it and make a zip of it")
    if re.match(rb"(\xef\xbb\xbf)?\s*<(\?xml|fps|!DOCTYPE fps)", head):
        raise ProblemError(f"the file is XML, not a zip. {_FPS}")


def refuse_other_judges(entries: Mapping[str, File | Link]) -> None:
    folders = {posixpath.dirname(name) for name in entries}
    has_manifest = any(posixpath.basename(name) == "problem.yaml" for name in entries)
    for name in entries:
        folder, base = posixpath.split(name)
        if base == "problem.json":
            if posixpath.join(folder, "testcase") in folders or not has_manifest:
                raise ProblemError(f"{name}: QingdaoU exports are not supported; {_INSTEAD}")
        elif base == "problem.yaml" and posixpath.join(folder, "testdata") in folders:
            raise hydro_refusal(name)


def hydro_refusal(name: str) -> ProblemError:
    return ProblemError(f"{name}: Hydro exports are not supported; {_INSTEAD}")


def refuse_beside_cases(name: str, file: File) -> None:
    base = posixpath.basename(name).lower()
    if base.endswith(".xml") and re.search(rb"<(!DOCTYPE )?fps", file.head()):
        raise ProblemError(f"{name}: {_FPS}")
    for pattern, cause in _BESIDE_CASES.items():
        if re.fullmatch(pattern, base):
            raise ProblemError(f"{name}: {cause}")
