"""The files of a package by name, whether they lie in a folder or a zip.

A folder or zip is first listed as files and links, without following any link. `resolve_links` then follows
them within that listing alone, so that no link can make us open anything outside the package.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.limits import in_units


@dataclass(frozen=True, eq=False)
class File:
    """Compared by identity: a link and its target are the same File, and are read once."""

    size: int
    chunks: Callable[[], Iterator[bytes]]
    broken: Message | None = None  # why this link leads to no file of the package; reading it raises that

    @classmethod
    def of(cls, data: bytes) -> "File":
        return cls(len(data), lambda: iter([data]))

    def head(self) -> bytes:
        return next(self.chunks(), b"")[:4096]


@dataclass(frozen=True)
class Link:
    target: str


@dataclass(frozen=True)
class Listing:
    entries: dict[str, File | Link]
    clutter: list[str]  # what operating systems, editors and version control leave behind


# A broken link with another name may stand for a folder of cases, which would be missed unnoticed.
_MAY_GO_UNUSED = re.compile(r"(.*/)?(attachments|generators)(/.*)?|.*\.(?!files$)[A-Za-z][A-Za-z0-9+]{0,7}")

_FORBIDDEN_IN_NAMES = re.compile(r"[\0-\x1f\\\ud800-\udfff]")

_Folder = dict[str, "File | Link | _Folder"]
_Path = tuple[str, ...]


def is_clutter(part: str) -> bool:
    hidden = part.startswith((".", "~$")) and part != ".timelimit"
    return hidden or part.lower() in ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


def check_path(name: str) -> None:
    parts = name.split("/")
    if ".." in parts or not parts[0] or parts[0][1:2] == ":":
        raise ProblemError(
            msg("path_leaves_package", "{name!r}: this path leaves the package", name=name[:200])
        )
    if _FORBIDDEN_IN_NAMES.search(name):
        raise ProblemError(
            msg(
                "path_characters",
                "{name!r}: this name has characters that a file name must not have",
                name=name[:200],
            )
        )
    has_long_part = max(map(len, name.encode().split(b"/"))) > limits.MAX_NAME_BYTES
    if has_long_part or len(parts) > limits.MAX_PATH_DEPTH or len(name.encode()) > limits.MAX_PATH_BYTES:
        raise ProblemError(
            msg("path_too_long", "{name}: this path is too long or too deeply nested", name=name[:200])
        )


def file_system_error(error: OSError) -> ProblemError:
    return ProblemError(
        msg("file_system_error", "{name}: {cause}", name=str(error.filename), cause=str(error.strerror))
    )


def check_entry_count(count: int) -> None:
    if count > limits.MAX_ENTRIES:
        raise ProblemError(
            msg(
                "too_many_files",
                "the package has more than {count:,} files and folders",
                count=limits.MAX_ENTRIES,
            )
        )


def resolve_links(entries: Mapping[str, File | Link]) -> dict[str, File]:
    """Every file under every name that reaches it, sorted by name. A broken link to a file fails if read."""
    root = _nest(entries)
    files: dict[str, File] = {}
    visited = 0

    def walk(name: _Path, real: _Path, above: tuple[_Path, ...]) -> None:
        nonlocal visited
        visited += 1
        check_entry_count(visited)
        shown = "/".join(name)
        try:
            real, node = _follow(root, real, shown)
        except ProblemError as error:
            if not _MAY_GO_UNUSED.fullmatch(shown):
                raise
            node = File(0, partial(_refuse, error.message), error.message)
        if isinstance(node, File):
            files[shown] = node
        elif real in above:
            raise ProblemError(msg("link_loop", "{name}: this link makes a loop", name=shown))
        else:
            for child in node:
                check_path("/".join((*name, child)))
                walk((*name, child), (*real, child), (*above, real))

    walk((), (), ())
    if sum(file.size for file in files.values()) > limits.MAX_LINKED_BYTES:
        raise ProblemError(
            msg(
                "links_too_large",
                "with its links followed, the package is over {limit}",
                limit=in_units(limits.MAX_LINKED_BYTES),
            )
        )
    return dict(sorted(files.items()))


def _refuse(cause: Message) -> Iterator[bytes]:
    raise ProblemError(cause)


def _nest(entries: Mapping[str, File | Link]) -> _Folder:
    root: _Folder = {}
    for name, entry in sorted(entries.items()):  # a name sorts before all that lies under it
        *parents, last = name.split("/")
        folder = root
        for part in parents:
            child = folder.setdefault(part, {})
            if not isinstance(child, dict):
                raise ProblemError(
                    msg(
                        "folder_and_file",
                        "{name}: {part} is both a folder and a file or link",
                        name=name,
                        part=part,
                    )
                )
            folder = child
        folder[last] = entry
    return root


def _link_leaves(name: str) -> ProblemError:
    return ProblemError(msg("link_leaves_package", "{name}: this link leaves the package", name=name))


def _follow(root: _Folder, path: _Path, shown: str) -> tuple[_Path, File | _Folder]:
    """Where a path leads, step by step as the kernel would take it."""
    trail: list[tuple[str, File | _Folder]] = [("", root)]
    ahead, hops = list(reversed(path)), 0
    while ahead:
        part, here = ahead.pop(), trail[-1][1]
        if part in ("", "."):
            continue
        if part == "..":
            trail.pop()
            if not trail:
                raise _link_leaves(shown)
            continue
        node = here.get(part) if isinstance(here, dict) else None
        if node is None:
            raise ProblemError(
                msg(
                    "link_dangling",
                    "{name}: this link points to {target!r}, which is not in the package",
                    name=shown,
                    target=part,
                )
            )
        if not isinstance(node, Link):
            trail.append((part, node))
            continue
        hops += 1
        steps = node.target.replace("\\", "/").split("/")
        if not steps[0] or steps[0][1:2] == ":":
            raise _link_leaves(shown)
        if hops > limits.MAX_LINK_HOPS or len(steps) > 2 * limits.MAX_PATH_DEPTH:
            raise ProblemError(
                msg("link_chain", "{name}: this link makes a loop, or too long a chain", name=shown)
            )
        ahead.extend(reversed(steps))
    return tuple(part for part, _ in trail[1:]), trail[-1][1]
