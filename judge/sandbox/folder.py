"""A run's working folder, which is also its TMPDIR and HOME.

    shell/     one for each zygote: a tmpfs where there are namespaces, or else a folder in the stage
      work/    the working folder. The shell is not writable, so a program cannot move or remove this

Most runs never touch the folder, and the next run gets the same one. A touched one is replaced and not
emptied, since its own size and times could carry something. Landlock does not judge `stat` or `readlink`, so
without namespaces the shell has a new, secret name for each run, which keeps other runs from looking in.
"""

import errno
import os
import stat
import tempfile
import time
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import chain
from pathlib import Path, PurePosixPath

from judge.sandbox import quick, trees
from judge.sandbox.inside import protocol
from judge.sandbox.inside.isolation import SHELL_FD
from judge.sandbox.inside.protocol import NOBODY, WORK
from judge.sandbox.meter import removed_files
from judge.sandbox.model import MIB, FolderLimits, SandboxError

# A disk with less than this may have been full a moment ago, since files are also removed from it.
SOME_ROOM = FolderLimits(MIB, 32)

_MOUNTED_SHELL = "/sandbox"
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")
_CLOSED, _OPEN = 0o111, 0o711
# Any change sets the second to the present. A listing leaves alone a time of access that is in the future.
_ACCESSED_S, _MODIFIED_S = 2**31 - 1, 1_000_000_000
_LONGEST_PAUSE_S = 0.05


class WorkingFolder:
    """The server's side of one zygote's working folder. Each run lies between `begin` and `end`."""

    def __init__(self, parent: Path, limits: FolderLimits, *, is_mounted: bool, for_nobody: bool) -> None:
        self.limits = limits
        self._is_mounted, self._for_nobody = is_mounted, for_nobody
        self._shell_path = _MOUNTED_SHELL
        self._status, self._untouched = quick.Status(), b""
        self._links = self._given = 0
        self._is_in_use = False
        self._look_at = 0.0
        self._resources = ExitStack()
        self._opened: int | None = None
        if not is_mounted:
            self._root = tempfile.mkdtemp(prefix="run-", dir=parent)
            with ExitStack() as undoing:
                undoing.callback(trees.remove_quietly, self._root)
                self._shell_path = self._secret_path()
                os.mkdir(self._shell_path)
                for path in (self._root, self._shell_path):
                    os.chmod(path, _OPEN)
                self._resources = undoing.pop_all()
        self.path = f"{self._shell_path}/{WORK}"  # as the program sees it
        # Most programs get this one, since telling a child a new path makes it a fifth slower.
        self.lasting_path = self.path if is_mounted else f"/proc/self/fd/{SHELL_FD}/{WORK}"

    def settings(self, rights: int) -> "protocol.Shell":
        # The kernel's bounds lie a little above ours, so that a run which meets them has passed ours.
        most_bytes, most_files = self.limits.bytes * 9 // 8, self.limits.files * 9 // 8 + 256
        return {"path": self._shell_path, "rights": rights, "bytes": most_bytes, "files": most_files}

    def attach(self, shell: int) -> None:
        """Takes over the shell from a zygote that is ready, and drops what its libraries wrote."""
        self._shell = shell
        self._resources.callback(os.close, shell)
        self._renew()

    def begin(self) -> None:
        if self._is_in_use:
            self._renew()
        self._is_in_use = True
        if not self._is_mounted:
            quick.rename(self._shell_path, renamed := self._secret_path())
            self._shell_path, self.path = renamed, f"{renamed}/{WORK}"

    def fill(self, files: Mapping[str, bytes], links: Mapping[str, int]) -> None:
        """Adds files, and links to the program's own descriptors. A name that ends in a slash is a folder."""
        if any(name.startswith("/") or ".." in name.split("/") for name in (*files, *links)):
            raise ValueError("A file's path leads out of the working folder.")
        try:
            self._add(files, links)
        except OSError as error:
            # Files that alone pass the bound are no fault of the host's. They fail the run.
            if error.errno != errno.ENOSPC or self.count_files() is not None:
                raise

    def _add(self, files: Mapping[str, bytes], links: Mapping[str, int]) -> None:
        folder, names = self._folder, [*files, *links]
        parents = {str(parent) for name in names for parent in PurePosixPath(f"{name}-").parents[:-1]}
        for parent in sorted(parents):
            with suppress(FileExistsError):
                self._make_folder(parent, folder)
        for name, content in files.items():
            if not name.endswith("/"):
                created = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=folder)
                with open(created, "wb") as file:
                    file.write(content)
                self._give(name, folder)
                self._given += 1
        for name, descriptor in links.items():
            with suppress(FileExistsError):  # a given file takes the place of the program's own
                os.symlink(f"/proc/self/fd/{descriptor}", name, dir_fd=folder)
        self._links += len(links)

    def is_touched(self) -> bool:
        return self._status.of(self._folder) != self._untouched

    def is_overfull(self, pid: int | None) -> bool:
        """Whether a running program has passed a bound. Looking takes at most a fifth of the time."""
        if (began := time.monotonic()) < self._look_at or not self.is_touched():
            return False
        is_overfull = self.count_files(pid) is None
        self._look_at = time.monotonic() + min(4 * (time.monotonic() - began), _LONGEST_PAUSE_S)
        return is_overfull

    def count_files(self, pid: int | None = None) -> int | None:
        """Returns how many more regular files there are than were given, or None past a bound.

        A file counts with its whole length, in pages. A running program may also hold files with no name.
        """
        held, mapped = removed_files(pid, self.path, self._for_nobody) if pid else ([], set())
        sizes: dict[int, int] = {}
        with closing(trees.statuses(self._folder)) as named:
            try:
                for count, status in enumerate(chain(named, held), 1):
                    if count > self.limits.files + self._links:
                        return None
                    if stat.S_ISREG(status.st_mode):
                        sizes[status.st_ino] = -(-status.st_size // _PAGE_BYTES) * _PAGE_BYTES
            except trees.TooDeep:
                return None
        # Nothing shows the size of a file that only a mapping keeps, so it counts as a quarter of the bound.
        used_bytes = sum(sizes.values()) + len(mapped - sizes.keys()) * (self.limits.bytes // 4)
        return None if used_bytes > self.limits.bytes else len(sizes) - self._given

    def require_intact(self, room: FolderLimits = SOME_ROOM) -> None:
        """Raises if the host took the folder away, or its disk has less than this room left."""
        if self._is_mounted:
            return
        if not os.path.isdir(self.path):
            raise SandboxError(f"{self._root} was removed.")
        disk = os.statvfs(self._shell)  # one that counts no blocks or no files gives 0 as its total
        free_bytes = disk.f_bavail * disk.f_frsize
        if (disk.f_blocks and free_bytes < room.bytes) or (disk.f_files and disk.f_favail < room.files):
            raise SandboxError(f"There is no space left for a program's files in {self._root}.")

    def fetch(self, paths: Iterable[str], most_bytes: int) -> dict[str, bytes]:
        """Returns the regular files among these paths. Past `most_bytes` in all, each is cut to one more."""
        fetched = {}
        for path in paths:
            if (content := trees.read(self._folder, path, max(most_bytes, 0) + 1)) is not None:
                fetched[path] = content
                most_bytes -= len(content)
        return fetched

    def end(self, is_touched: bool = True) -> None:
        if is_touched:
            self._renew()
        self._is_in_use = False

    def close(self) -> None:
        self._let_go()
        self._resources.close()

    @property
    def _folder(self) -> int:
        assert self._opened is not None
        return self._opened

    def _secret_path(self) -> str:
        return f"{self._root}/{quick.random_bytes(12).hex()}"

    def _renew(self) -> None:
        self._let_go()
        os.fchmod(self._shell, _OPEN)
        trees.remove(self._shell, WORK)
        self._make_folder(WORK, self._shell)
        os.fchmod(self._shell, _CLOSED)
        self._opened, self._links, self._given = os.open(WORK, os.O_RDONLY, dir_fd=self._shell), 0, 0
        os.utime(self._opened, (_ACCESSED_S, _MODIFIED_S))
        self._untouched = self._status.of(self._opened)

    def _let_go(self) -> None:
        opened, self._opened = self._opened, None
        if opened is not None:
            os.close(opened)

    def _make_folder(self, path: str, parent: int) -> None:
        os.mkdir(path, 0o700, dir_fd=parent)
        self._give(path, parent)

    def _give(self, path: str, parent: int) -> None:
        if self._for_nobody:
            os.chown(path, NOBODY, NOBODY, dir_fd=parent, follow_symlinks=False)
