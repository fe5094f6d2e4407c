"""The folders from which programs are started. They hold only links, so no source ever touches a disk.

A file handed to a program is an in-memory file at a fixed descriptor, and its name in such a folder is a link
to `/proc/self/fd/N`. The same link therefore leads each run to its own file, and to no other's.
"""

import fcntl
import os
import shutil
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from judge.sandbox import trees
from judge.sandbox.inside.protocol import FIRST_FILE_FD

_PREFIX = "emberjudge-stage-"


class Stage:
    def __init__(self) -> None:
        parent = Path(tempfile.gettempdir())
        if not parent.exists():
            parent.mkdir(parents=True, exist_ok=True)
            parent.chmod(0o755)
        _remove_abandoned()
        self.root = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        self.readable = self.root / "readable"  # the part that every program may read
        self.programs = self.readable / "programs"  # all that a program with no libraries needs
        with ExitStack() as undoing:
            undoing.callback(trees.remove_quietly, self.root)
            for folder in (self.root, self.readable, self.programs):
                folder.mkdir(exist_ok=True)
                folder.chmod(0o755)
            # The lock marks the folder as in use, to us and to systemd's cleaning of temporary files.
            in_use = os.open(self.root, os.O_RDONLY)
            undoing.callback(os.close, in_use)
            fcntl.flock(in_use, fcntl.LOCK_SH)
            self.close = undoing.pop_all().close
        self._folders: dict[tuple[str, ...], str] = {}
        self._links: dict[str, list[str]] = {}  # by folder

    def folder(self, names: tuple[str, ...]) -> str:
        """A folder in which `names` lead to a run's handed files, in order."""
        # Two threads may each make one; either serves.
        return self._folders.get(names) or self._folders.setdefault(names, self._link(names))

    def missing(self, folder: str | None = None) -> str | None:
        """Returns a path that has been removed from one folder, or by default from any."""
        folders = [self._links[folder]] if folder else [[str(self.programs)], *self._links.values()]
        return next((link for links in folders for link in links if not os.path.lexists(link)), None)

    def _link(self, names: tuple[str, ...]) -> str:
        links = dict(enumerate(names, FIRST_FILE_FD))
        folder = Path(tempfile.mkdtemp(prefix="program-", dir=self.programs))
        try:
            for descriptor, name in links.items():
                link = folder / name
                if not link.resolve().is_relative_to(folder):
                    raise ValueError(f"{name!r} is not a path inside the program's folder")
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(f"/proc/self/fd/{descriptor}")
                for parent in Path(name).parents:  # whatever the umask: the program may run as another user
                    (folder / parent).chmod(0o755)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        self._links[str(folder)] = [f"{folder}/{name}" for name in links.values()]
        return str(folder)


def _remove_abandoned() -> None:
    """Removes what killed servers left."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            status = folder.lstat()
            if status.st_uid != os.geteuid() or time.time() - status.st_mtime < 60:
                continue  # a new one may not be locked yet
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                trees.remove_quietly(folder)
            finally:
                os.close(descriptor)
