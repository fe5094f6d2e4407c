"""Choosing the reader for a problem's files."""

import posixpath
import re
from collections.abc import Collection
from pathlib import Path

from judge.model.blobs import BlobStore
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.collection import Member, open_collection
from judge.packages.icpc.manifest import MANIFEST
from judge.packages.icpc.reader import read_icpc
from judge.packages.other_judges.fps import read_fps
from judge.packages.other_judges.hydro import is_hydro, read_hydro
from judge.packages.other_judges.qingdaou import PROBLEM_JSON, read_qingdaou
from judge.packages.package import Imported, Package
from judge.packages.plain import read_plain
from judge.packages.quiz.reader import is_quiz, read_quiz
from judge.packages.rules import UNTITLED, check_time_limit
from judge.packages.tree import resolve_links

# A legacy package need not have a problem.yaml. These tell it from a plain zip with a data/ folder.
_ICPC_PARTS = (
    "problem_statement/",
    "statement/",
    "submissions/",
    "input_validators/",
    "output_validator",
    "include/",
    "graders/",
    "static_validator/",
    "input_format_validators/",
    "domjudge-problem.ini",
    ".timelimit",
)
_SETTINGS_FILE = re.compile(r"(problem|emberjudge|testdata|test_group)\.ya?ml(\.txt)?", re.I)


def read_package(
    path: Path,
    store: BlobStore,
    *,
    time_limit_ms: int | None = None,
    fallback_time_limit_ms: int | None = None,
    title: str = "",
    encoding: str | None = None,
    require_cases: bool = True,
) -> Imported:
    """Read the one problem in a folder, zip or XML file, and put its data in `store`. Raises ProblemError.

    `time_limit_ms` overrides the package's own limit, and `title` serves when the package has none.
    `fallback_time_limit_ms` serves when it neither states a limit nor has a solution to derive one from.
    `encoding` is that of the files and names that have no byte-order mark and are not plainly UTF-8.
    Without `require_cases`, a package whose data is yet to be generated can be read.
    """
    with open_collection(path, encoding) as members:
        if members[1:]:
            raise ProblemError(
                msg(
                    "several_problems",
                    "{first} and {second}: several problems; import the file as a collection",
                    first=members[0].source,
                    second=members[1].source,
                )
            )
        return read_member(
            members[0],
            store,
            time_limit_ms=time_limit_ms,
            fallback_time_limit_ms=fallback_time_limit_ms,
            title=title,
            encoding=encoding,
            require_cases=require_cases,
        )


def read_member(
    member: Member,
    store: BlobStore,
    *,
    time_limit_ms: int | None = None,
    fallback_time_limit_ms: int | None = None,
    title: str = "",
    encoding: str | None = None,
    require_cases: bool = True,
) -> Imported:
    """Read one problem of an open collection, as `read_package` does."""
    if time_limit_ms is not None:
        check_time_limit(time_limit_ms, "time_limit_ms")
    encoding = None if member.item else encoding  # XML has been decoded
    title = title.strip()[: limits.MAX_TITLE_CHARS].strip() or UNTITLED
    _refuse_misnamed(member.entries)
    package = Package(resolve_links(member.entries), store, encoding)
    package.notes += member.notes
    package.fallback_time_limit_ms = fallback_time_limit_ms
    if member.item:
        return read_fps(package, time_limit_ms, title, item=member.item)
    if is_quiz(package.files):
        return read_quiz(package, title)
    if PROBLEM_JSON in package and MANIFEST not in package:
        return read_qingdaou(package, time_limit_ms, title)
    is_icpc = _is_icpc(package.files)
    if (MANIFEST in package or not is_icpc) and is_hydro(package):
        return read_hydro(package, time_limit_ms, title)
    return (read_icpc if is_icpc else read_plain)(package, time_limit_ms, title, require_cases=require_cases)


def _refuse_misnamed(names: Collection[str]) -> None:
    """Passing over a problem.yml or a problem.yaml.txt would silently change the judging."""
    for name in names:
        folder, base = posixpath.split(name)
        if match := _SETTINGS_FILE.fullmatch(base):
            right = f"{match[1].lower()}.yaml"
            if posixpath.join(folder, right) not in names:
                raise ProblemError(
                    msg(
                        "settings_file_misnamed",
                        "{name}: this file must be named {right}",
                        name=name,
                        right=right,
                    )
                )


def _is_icpc(names: Collection[str]) -> bool:
    has_data = any(name.startswith(("data/sample/", "data/secret/")) for name in names)
    settings = ("/testdata.yaml", "/test_group.yaml", ".statement", ".interaction")
    has_more = any(name.startswith(_ICPC_PARTS) or name.endswith(settings) for name in names)
    return MANIFEST in names or (has_data and has_more)
