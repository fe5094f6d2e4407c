"""Finds the files in which a problem's programs get their input and leave their output, as NOIP's do."""

import posixpath
import re
from collections.abc import Iterable
from typing import TypedDict

from judge.model.messages import msg
from judge.model.problem import FILE_NAME, ProblemError
from judge.packages.package import Package

_REDIRECTS = re.compile(r"\bfreopen\s*\(")
_REDIRECTION = re.compile(r'\bfreopen\s*\(\s*"([^"\n]{1,60})"\s*,\s*"[rwbt]{1,2}"\s*,\s*std(in|out)\s*\)')
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)(?:\*/|\Z)")


class FileNames(TypedDict, total=False):
    input_file: str
    output_file: str


def checked_name(name: str, origin: str) -> str:
    if not re.fullmatch(FILE_NAME, name):
        raise ProblemError(
            msg(
                "file_name_unusable",
                "{origin}: {name!r} is not a plain name for a file, such as sum.in",
                origin=origin,
                name=name[:80],
            )
        )
    return name


def stated_by_hustoj(package: Package, files: Iterable[str]) -> FileNames:
    """Reads `input.name` and `output.name`, each of which holds a name as its first word."""
    names = FileNames()
    for file in files:
        if (base := posixpath.basename(file).lower()) in ("input.name", "output.name"):
            name = checked_name(posixpath.basename("".join(package.text(file).split()[:1])), file)
            names["input_file" if base == "input.name" else "output_file"] = name
    return names


def redirects(code: str) -> bool:
    """Whether a C or C++ program calls `freopen`, on a judge as well as at home."""
    return "ONLINE_JUDGE" not in code and bool(_REDIRECTS.search(_COMMENT.sub("", code)))


def opened_by(code: str) -> FileNames:
    """The files to which a C or C++ program always turns its standard input and output."""
    names = FileNames()
    code = _COMMENT.sub("", code)
    for name, stream in [] if re.search(r"#\s*if", code) else _REDIRECTION.findall(code):
        if re.fullmatch(FILE_NAME, name):
            names["input_file" if stream == "in" else "output_file"] = name
    return names
