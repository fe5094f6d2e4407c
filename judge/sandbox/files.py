"""In-memory files for a run. They are sealed, since an unsealed one could be written to by the program."""

import os
import resource
from collections.abc import Collection
from contextlib import suppress

from judge.sandbox import quick
from judge.sandbox.model import SandboxError

# A Python that was built against old headers, as conda's are, does not name these.
_MFD_CLOEXEC, _MFD_ALLOW_SEALING = 1, 2
_F_ADD_SEALS = 1033
_F_SEAL_SEAL, _F_SEAL_SHRINK, _F_SEAL_GROW = 1, 2, 4
_F_SEAL_FUTURE_WRITE = 0x10  # unlike F_SEAL_WRITE, it lets older kernels map the file for reading
_SEALS = _F_SEAL_SEAL | _F_SEAL_SHRINK | _F_SEAL_GROW | _F_SEAL_FUTURE_WRITE
_KEPT_SOURCES = 4
_KEPT_BYTES = 16 << 20  # besides those of the latest program


def memory_file() -> int:
    """A new in-memory file that can be sealed. Some builds of Python lack `os.memfd_create`."""
    return quick.memfd_create(_MFD_CLOEXEC | _MFD_ALLOW_SEALING)


def sealed_file(content: bytes) -> int:
    descriptor = memory_file()
    try:
        if quick.fill(descriptor, content) < len(content):
            raise SandboxError("There is no memory left to hold a run's input.")
        quick.fcntl(descriptor, _F_ADD_SEALS, _SEALS)
    except BaseException:
        os.close(descriptor)
        raise
    return descriptor


class Sources:
    """Keeps the latest programs' files, as O_PATH descriptors: those have no offset or flags to pass on."""

    def __init__(self) -> None:
        self._descriptors: dict[bytes, int] = {}

    def descriptors(self, contents: Collection[bytes]) -> list[int]:
        """A descriptor for each of these contents, valid until the next call."""
        is_new = not all(map(self._descriptors.__contains__, contents))
        if is_new and (
            len(self._descriptors) > _KEPT_SOURCES or sum(map(len, self._descriptors)) > _KEPT_BYTES
        ):
            self.close()
        for content in contents:
            if content not in self._descriptors:
                file = sealed_file(content)
                try:
                    self._descriptors[content] = quick.path_to(file)
                finally:
                    quick.close(file)
        return [self._descriptors[content] for content in contents]

    def close(self) -> None:
        while self._descriptors:
            quick.close(self._descriptors.popitem()[1])


def allow_many_descriptors() -> None:
    """Raises this process's soft limit, which is usually 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65536)), hard))
