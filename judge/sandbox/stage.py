"""Working folders for programs. They hold only links, so no source or case data ever touches a disk.

A file handed to a program is an in-memory file at a fixed descriptor, and its name in the working folder is
a link to `/proc/self/fd/N`. The same link therefore leads each run to its own file, and to no other's.
"""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from pathlib import Path

from judge.sandbox.inside.protocol import FEEDBACK_FD, FIRST_FILE_FD

_PREFIX = "emberjudge-stage-"


class Stage:
    def __init__(self) -> None:
        _remove_abandoned()
        self.root = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        self.root.chmod(0o755)
        self.readable = self.root / "readable"  # the part that every program may read
        self.readable.mkdir()
        self.readable.chmod(0o755)
        self.work = self.readable / "work"  # the working folders alone, for programs that need no library
        self.work.mkdir()
        self.work.chmod(0o755)
        # The lock marks the folder as in use, to us and to systemd's cleaning of temporary files.
        self._in_use = os.open(self.root, os.O_RDONLY)
        fcntl.flock(self._in_use, fcntl.LOCK_SH)
        self._folders: dict[tuple[tuple[str, ...], str | None], str] = {}

    def folder(self, names: tuple[str, ...], feedback: str | None = None) -> str:
        """A folder in which `names` lead to a run's handed files in order, and `feedback` to FEEDBACK_FD."""
        key = names, feedback
        # Two threads may each make one; either serves.
        return self._folders.get(key) or self._folders.setdefault(key, self._link(*key))

    def close(self) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        os.close(self._in_use)

    def _link(self, names: tuple[str, ...], feedback: str | None) -> str:
        links = dict(enumerate(names, FIRST_FILE_FD))
        if feedback:
            links[FEEDBACK_FD] = feedback
        folder = Path(tempfile.mkdtemp(prefix="work-", dir=self.work))
        for descriptor, name in links.items():
            link = folder / name
            if not link.resolve().is_relative_to(folder):
                raise ValueError(f"{name!r} is not a path inside the working folder")
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(f"/proc/self/fd/{descriptor}")
        for each, _, _ in os.walk(folder):
            os.chmod(each, 0o755)  # whatever the umask: the program may run as another user
        return str(folder)


def _remove_abandoned() -> None:
    """Removes what killed servers left."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            status = folder.lstat()
            if status.st_uid != os.geteuid() or time.time() - status.st_mtime < 60:
                continue  # a new one may not be locked yet
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(folder)
            finally:
                os.close(descriptor)
