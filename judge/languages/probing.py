"""Asks a host's toolchains about themselves. They are trusted, and nothing of a user's goes into these."""

import logging
import os
import re
import shutil
import signal
import stat
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from judge.sandbox.model import Cancelled

_LOADER_CACHE = "/etc/ld.so.cache"
_TICK_S = 0.1

log = logging.getLogger(__name__)


def ask(
    command: Sequence[str],
    environment: Mapping[str, str] | None = None,
    *,
    folder: str | Path = "/",
    timeout_s: int = 120,
    is_cancelled: Callable[[], bool] = lambda: False,
    with_stderr: bool = False,
) -> str:
    """Returns what a program prints, in English. If it fails, raises OSError with its first words."""
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={"PATH": os.environ.get("PATH", os.defpath), **(environment or {}), "LC_ALL": "C"},
        cwd=folder,
        umask=0o022,  # programs may run as another user
        start_new_session=True,
    ) as process:
        deadline = time.monotonic() + timeout_s
        try:
            while not (printed := _output(process)):
                if is_cancelled():
                    raise Cancelled
                if time.monotonic() > deadline:
                    raise OSError(f"{command[0]} took more than {timeout_s} s")
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    stdout, stderr = printed
    if process.returncode:
        words = " ".join((stderr or stdout).strip().splitlines()[:3])
        raise OSError(words or f"{command[0]} ended with status {process.returncode}")
    return stdout + stderr if with_stderr else stdout


def _output(process: "subprocess.Popen[bytes]") -> list[str]:
    try:
        return [os.fsdecode(each) for each in process.communicate(timeout=_TICK_S)]
    except subprocess.TimeoutExpired:
        return []


def located(program: str) -> str:
    if found := shutil.which(os.path.expanduser(program)):
        return str(Path(found).absolute())
    raise OSError(f"{program} is not installed")


def existing(path: str) -> str:
    """Returns the absolute form of a path that an operator gave."""
    if not (found := Path(path).expanduser().absolute()).exists():
        raise OSError(f"{path} does not exist")
    return str(found)


def with_libraries(programs: Iterable[str]) -> list[str]:
    """Returns these programs, their shared libraries, their loader and its cache."""
    programs, listing = list(programs), ""
    for program in programs:
        with suppress(OSError):  # it is static, or a script
            listing += ask(["ldd", os.path.realpath(program)])
    return list(dict.fromkeys([*programs, *re.findall(r"\s(/.+) \(0x", listing), _LOADER_CACHE]))


def cache_folder(name: str) -> Path | None:
    """Returns a folder that outlives this server, or None if someone but this user could write there."""
    folder = Path(tempfile.gettempdir()).resolve() / f"emberjudge-{name}-{os.geteuid()}"
    with suppress(FileExistsError):
        folder.mkdir(0o700)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o022:
        log.warning("Builds will be slow: %s is not a folder that only this user can write to.", folder)
        return None
    folder.chmod(0o755)  # builds may run as another user
    return folder
