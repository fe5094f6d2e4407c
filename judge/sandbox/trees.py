"""Measures, reads and removes a tree of files that a hostile program made, and may still be changing.

Every step starts from a descriptor and follows no link. The program cannot change a mode, but it chooses the
one that a file is made with, so a server that is not root must give itself access first.
"""

import os
import stat
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from secrets import token_hex

MAX_DEPTH = 64  # each level takes one of the server's descriptors

_GONE = FileNotFoundError, NotADirectoryError


class TooDeep(Exception):
    """The tree has more than `MAX_DEPTH` levels."""


def statuses(folder: int, depth: int = 1) -> Generator[os.stat_result]:
    """Yields the status of everything below an open folder."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if depth > MAX_DEPTH:
                raise TooDeep
            with suppress(*_GONE):
                yield (status := entry.stat(follow_symlinks=False))
                if stat.S_ISDIR(status.st_mode):
                    with _opened(folder, entry.name, stat.S_IFDIR) as below:
                        yield from statuses(below, depth + 1)


def read(folder: int, path: str, most_bytes: int) -> bytes | None:
    """Returns the start of the regular file at a relative path, or None if there is none."""
    name, *rest = PurePosixPath(path).parts
    with suppress(*_GONE), _opened(folder, name, stat.S_IFDIR if rest else stat.S_IFREG) as found:
        if rest:
            return read(found, "/".join(rest), most_bytes)
        with open(found, "rb", closefd=False) as file:
            return file.read(min(most_bytes, os.fstat(found).st_size))
    return None


def remove(parent: int, name: str) -> None:
    """Removes a folder of any depth, by moving each one that it holds up beside the top's own entries."""
    with _opened(parent, name, stat.S_IFDIR) as top:
        pending = _remove_files(top)
        while pending:
            with _opened(top, emptied := pending.pop(), stat.S_IFDIR) as folder:
                for below in _remove_files(folder):
                    pending.append(token_hex(16))
                    with _opened(folder, below, stat.S_IFDIR):  # only a writable folder can be moved
                        os.rename(below, pending[-1], src_dir_fd=folder, dst_dir_fd=top)
            os.rmdir(emptied, dir_fd=top)
    os.rmdir(name, dir_fd=parent)


def remove_quietly(path: str | os.PathLike[str]) -> None:
    """Removes as much of a folder as it can."""
    parent_path, name = os.path.split(path)
    with suppress(OSError):
        parent = os.open(parent_path, os.O_PATH)
        try:
            remove(parent, name)
        finally:
            os.close(parent)


def _remove_files(folder: int) -> list[str]:
    """Returns the names that are left, which are those of folders."""
    left = []
    for name in os.listdir(folder):
        try:
            os.unlink(name, dir_fd=folder)
        except IsADirectoryError:
            left.append(name)
    return left


@contextmanager
def _opened(folder: int, name: str, kind: int) -> Iterator[int]:
    """Opens an entry for reading, whatever its mode. One of another kind counts as missing."""
    held = os.open(name, os.O_PATH | os.O_NOFOLLOW, dir_fd=folder)
    try:
        mode, path = os.fstat(held).st_mode, f"/proc/self/fd/{held}"
        if stat.S_IFMT(mode) != kind:
            raise FileNotFoundError(name)
        needed = stat.S_IRWXU if kind == stat.S_IFDIR else stat.S_IRUSR
        if mode & needed != needed:
            with suppress(PermissionError):  # then we are not its owner, but root
                os.chmod(path, mode | needed)
        opened = os.open(path, os.O_RDONLY)
    finally:
        os.close(held)
    try:
        yield opened
    finally:
        os.close(opened)
