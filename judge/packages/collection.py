"""Opening a folder, a zip, an XML file or a quiz's questions, and finding the problems in it."""

import posixpath
import re
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from judge.checking.testlib import TESTLIB
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.archive import open_zip
from judge.packages.case_files import role_and_case
from judge.packages.encodings import stated_encoding
from judge.packages.folder import file_at, list_folder
from judge.packages.icpc.manifest import MANIFEST
from judge.packages.names import numerically
from judge.packages.other_judges.fps import title_of
from judge.packages.other_judges.fps_xml import Item, is_fps, read_items
from judge.packages.other_judges.qingdaou import PROBLEM_JSON
from judge.packages.package import prefix_errors, skipped
from judge.packages.quiz.reader import name_as_questions
from judge.packages.rules import check_problem_count
from judge.packages.tree import File, Link, Listing

_TESTS_FOLDER = re.compile(r"(.+?)/(?:testdata|testcase|data/secret)/")
_CONFIGURED_FOLDER = re.compile(r"(.*?/)(?:testdata/)?config\.(?:ya?ml|ini)")
_ARCHIVE = re.compile(r".*\.(zip|kpp|rar|7z)", re.I)


@dataclass(frozen=True)
class Member:
    """One problem of a collection, not yet read."""

    source: str  # its folder, or its number in an XML file
    entries: dict[str, File | Link]  # by their names within that folder
    item: Item | None = None  # of an FPS file
    title: str = ""  # if that is known before reading
    notes: tuple[Message, ...] = ()  # on the files around it


@contextmanager
def open_collection(path: Path, encoding: str | None = None) -> Iterator[list[Member]]:
    """The problems in order, which can be read while the block lasts. There is at least one."""
    encoding = stated_encoding(encoding) if encoding else None
    if not path.is_dir() and not path.is_file():
        raise ProblemError(msg("package_not_found", "{path}: no such folder or zip", path=path))
    with ExitStack() as stack:
        spool = stack.enter_context(tempfile.SpooledTemporaryFile(limits.MIB))
        if path.is_file() and is_fps(file := file_at(path)):
            members = _items("", read_items(file, spool, encoding), {})
        elif path.is_file() and (name := name_as_questions(path, encoding)):
            members = [Member("", {name: file_at(path)})]
        else:
            listing = list_folder(path) if path.is_dir() else stack.enter_context(open_zip(path, encoding))
            members = _members(listing, spool, encoding)
        if not members:
            raise ProblemError(msg("fps_lacks_items", "the FPS file has no problems"))
        check_problem_count(len(members))
        yield members


def _members(listing: Listing, spool: IO[bytes], encoding: str | None) -> list[Member]:
    entries = listing.entries
    roots = _roots(entries)
    by_root: dict[str | None, dict[str, File | Link]] = {root: {} for root in (*roots, None)}
    for name, entry in entries.items():
        root = next((folder for folder in _folders_above(name) if folder in by_root), None)
        by_root[root][name.removeprefix(root or "")] = entry
    loose = by_root.pop(None)
    # Exports leave out testlib.h, so one copy that is added to the zip serves all their checkers.
    copies = (file for name, file in loose.items() if posixpath.basename(name) == TESTLIB)
    shared = dict(zip([TESTLIB], copies, strict=False))
    exports = {name: file for name, file in loose.items() if _is_fps_file(name, file)}
    if len(roots) <= 1 and not exports:
        return [_only_member(listing, roots[0] if roots else _wrapping_folder(entries), shared)]
    members = [Member(root.rstrip("/"), shared | by_root[root]) for root in roots]
    for name in sorted(loose, key=numerically):
        if isinstance(file := exports.get(name), File):
            try:
                items = read_items(file, spool, encoding)
            except ProblemError as error:
                items = [Item(error=error.message)]
            members += _items(f"{name} ", items, shared)
            check_problem_count(len(members))
        elif _ARCHIVE.fullmatch(name):
            refusal = msg("archive_in_archive", "an archive within the zip is not read; import it by itself")
            members.append(Member(name, {}, Item(error=refusal)))
    unmarked = {found[1] for name in loose if (found := _TESTS_FOLDER.match(name))}
    refusal = msg("folder_lacks_manifest", "this folder has tests, but no problem.yaml or problem.json")
    return members + [Member(name, {}, Item(error=refusal)) for name in sorted(unmarked)]


def _is_fps_file(name: str, file: File | Link) -> bool:
    with prefix_errors(name):
        return name.lower().endswith(".xml") and isinstance(file, File) and is_fps(file)


def _items(prefix: str, items: list[Item], shared: dict[str, File | Link]) -> list[Member]:
    return [Member(f"{prefix}#{n}", shared, item, title_of(item)) for n, item in enumerate(items, 1)]


def _only_member(listing: Listing, root: str, shared: dict[str, File | Link]) -> Member:
    inside = {
        name.removeprefix(root): each for name, each in listing.entries.items() if name.startswith(root)
    }
    is_clutter = msg("file_is_clutter", "a hidden or system file")
    is_outside = msg("file_outside_root", "outside {root}", root=root)
    outside = (name for name, each in listing.entries.items() if not name.startswith(root))
    notes = [
        *(skipped(name.removeprefix(root), is_clutter) for name in sorted(listing.clutter)),
        *(skipped(name, is_outside) for name in sorted(outside) if posixpath.basename(name) != TESTLIB),
    ]
    has_own = any(posixpath.basename(name) == TESTLIB for name in inside)
    return Member(root.rstrip("/"), inside if has_own else shared | inside, notes=tuple(notes))


def _roots(names: Collection[str]) -> list[str]:
    """The folders that are problems, each with its final slash. One within another is a part of that."""
    tests = {posixpath.dirname(name).removesuffix("testcase") for name in names if "testcase/" in name}
    marked = {name.removesuffix(MANIFEST) for name in names if posixpath.basename(name) == MANIFEST}
    exported = {name.removesuffix(PROBLEM_JSON) for name in names if posixpath.basename(name) == PROBLEM_JSON}
    marked |= exported & tests if len(marked) == 1 else exported
    configured = {found[1] for name in names if (found := _CONFIGURED_FOLDER.fullmatch(name))}
    marked = configured if len(configured) > 1 and not marked else marked
    outermost = (root for root in marked if not marked.intersection(_folders_above(root[:-1])) or not root)
    return sorted(outermost, key=numerically)


def _folders_above(name: str) -> list[str]:
    return ["", *(name[: slash.end()] for slash in re.finditer("/", name))]


def _wrapping_folder(names: Collection[str]) -> str:
    """With its final slash; empty when there is none."""
    folders = list(posixpath.commonprefix([name.split("/")[:-1] for name in names]))
    if "data" in folders and any(name.endswith("/testdata.yaml") for name in names):
        folders = folders[: folders.index("data")]
    if folders and folders[-1].lower() in ("sample", "samples", "样例") and all(map(role_and_case, names)):
        folders.pop()  # or they would be taken for hidden cases, and replace those of a live problem
    return "".join(f"{folder}/" for folder in folders)
