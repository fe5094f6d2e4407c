"""Listing a package that is a folder."""

import os
import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from judge.model.blobs import CHUNK_BYTES
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.tree import (
    File,
    Link,
    Listing,
    check_entry_count,
    check_path,
    file_system_error,
    is_clutter,
)


def list_folder(root: Path) -> Listing:
    listing = Listing({}, [])
    waiting = [(root.resolve(), "")]
    count = size = 0
    try:
        while waiting:
            folder, prefix = waiting.pop()
            for entry in _entries(folder):
                count += 1
                check_entry_count(count)
                name = prefix + unicodedata.normalize("NFC", entry.name)
                if is_clutter(entry.name):
                    listing.clutter.append(name)
                    continue
                check_path(name)
                if name in listing.entries:
                    raise ProblemError(
                        msg("file_name_repeated", "{name}: two files have this name", name=name)
                    )
                if entry.is_file(follow_symlinks=False):
                    listing.entries[name] = file = file_at(entry)
                    size += file.size
                elif link := _link(Path(entry)):
                    listing.entries[name] = link
                elif entry.is_dir():
                    waiting.append((Path(entry), name + "/"))
                else:
                    raise ProblemError(
                        msg("file_not_regular", "{name}: not a regular file, folder or link", name=name)
                    )
    except OSError as error:
        raise file_system_error(error) from error
    if size > limits.MAX_UNPACKED_BYTES:
        raise ProblemError(
            msg(
                "package_too_large",
                "the package is larger than {limit}",
                limit=limits.in_units(limits.MAX_UNPACKED_BYTES),
            )
        )
    return listing


def file_at(path: Path | os.DirEntry[str]) -> File:
    return File(os.stat(path).st_size, partial(_chunks, os.fspath(path)))


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        yield from entries


def _link(path: Path) -> Link | None:
    # A Windows junction is no symbolic link, but it too is a folder whose real path lies elsewhere.
    if not path.is_symlink() and not (path.is_dir() and path.resolve() != path):
        return None
    real = Path(os.path.realpath(path))
    target = os.path.relpath(real, path.parent) if real.drive == path.drive else str(real)
    return Link(unicodedata.normalize("NFC", target))


def _chunks(path: str) -> Iterator[bytes]:
    try:
        with open(path, "rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
    except OSError as error:
        raise ProblemError(
            msg("file_unreadable", "cannot be read: {cause}", cause=str(error.strerror))
        ) from error
