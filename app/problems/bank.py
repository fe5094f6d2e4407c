"""The packages that ship with the release, as they lie on disk.

Reading them all takes as long as importing the server, so a first start does both at once. This module must
therefore import nothing of the database or of HTTP.
"""

import hashlib
import os
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import judge
from app.core.bundled import built_in_packages
from judge.model.blobs import MemoryStore
from judge.model.messages import msg
from judge.model.problem import Problem, ProblemError
from judge.packages import read_package


class Package(NamedTuple):
    slug: str
    folder: Path
    stamp: str  # changes whenever reading it may give another problem


class Contents(NamedTuple):
    problems: dict[Package, tuple[Problem, str]]  # each with its fingerprint
    files: MemoryStore


Reader = Callable[[list[Package]], Contents]


def packages() -> list[Package]:
    reader = _stamp(Path(judge.__file__).parent)  # another release may read the same files differently
    return [Package(slug, folder, _stamp(folder) + reader) for slug, folder in built_in_packages().items()]


def read(wanted: list[Package]) -> Contents:
    contents = Contents({}, MemoryStore())
    for package in wanted:
        problem = read_package(package.folder, contents.files, encoding="utf-8").problem
        if not problem.is_complete:
            raise ProblemError(
                msg(
                    "built_in_incomplete",
                    "{package} lacks answers or a time limit; add it with `problem push`.",
                    package=package.folder,
                )
            )
        contents.problems[package] = problem, problem.fingerprint()
    return contents


def read_ahead() -> Reader:
    """Starts to read every package in a fork, and returns what stands in for `read`, once.

    Call it before any thread starts. If the fork fails, or a package changes meanwhile, they are read again.
    """
    reader, writer = os.pipe()
    if not (pid := os.fork()):
        try:
            os.close(reader)
            with open(writer, "wb") as pipe:
                pipe.write(pickle.dumps(read(packages())))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writer)

    def take(wanted: list[Package]) -> Contents:
        with open(reader, "rb") as pipe:
            sent = pipe.read()
        contents: Contents | None = None if os.waitpid(pid, 0)[1] else pickle.loads(sent)
        return contents if contents and list(contents.problems) == wanted else read(wanted)

    return take


def _stamp(folder: Path) -> str:
    return hashlib.sha256(repr(sorted(_file_states(folder))).encode()).hexdigest()


def _file_states(folder: Path | str) -> Iterator[tuple[str, int, int]]:
    """Each file's path, size and time of change, which unlike that of modification no installer can set."""
    for entry in list(os.scandir(folder)):
        if not entry.is_dir():
            yield entry.path, entry.stat().st_size, entry.stat().st_ctime_ns
        elif entry.name != "__pycache__":
            yield from _file_states(entry.path)
