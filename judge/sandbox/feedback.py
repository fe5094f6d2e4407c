"""The one folder in which a problem's checker may create files. A submission never gets one."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from judge.sandbox.inside.protocol import NOBODY, WRITABLE_BYTES

MAX_FILES = 64


class FeedbackFolder:
    """Belongs to one zygote, and is emptied after each run.

    The kernel bounds the size of each file, and the watcher their number. It can hold only regular files,
    since no call that makes anything else passes the filter.
    """

    file_bytes = WRITABLE_BYTES

    def __init__(self, parent: Path, *, for_nobody: bool) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="feedback-", dir=parent))
        self.for_nobody = for_nobody
        if for_nobody:
            os.chown(self.path, NOBODY, -1)

    def overflowed(self) -> bool:
        with os.scandir(self.path) as files:
            return any(islice(files, MAX_FILES, None))

    def is_out_of_room(self) -> bool:
        """Whether its disk has no block or no file left. One that counts neither gives 0 as its total."""
        disk = os.statvfs(self.path)
        return bool((disk.f_blocks and not disk.f_bavail) or (disk.f_files and not disk.f_favail))

    def take(self, wanted: Iterable[str]) -> dict[str, bytes]:
        """Empties the folder, and returns what it held under each path's last name: nothing, if no file."""
        contents = dict.fromkeys(wanted, b"")
        paths = {os.path.basename(path): path for path in contents}
        for file in self.path.iterdir():
            if file.name in paths:
                with suppress(PermissionError):  # the checker chose its mode
                    contents[paths[file.name]] = file.read_bytes()
            file.unlink()
        return contents

    def close(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
