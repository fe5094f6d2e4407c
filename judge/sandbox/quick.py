"""The short system calls of every run, made without letting go of the GIL.

`os` lets go of it for each call. A slot then waits a dozen times a run for a busy thread to hand it back,
while its processor idles. Only calls that never block belong here. Each fails as its twin in `os` does.
"""

import ctypes
import errno
import os
import socket

_BUFFER_BYTES = 64 * 1024  # a pipe's capacity
_AT_EMPTY_PATH, _STATX_BASIC_STATS, _STATX_BYTES = 0x1000, 0x7FF, 256

_libc = ctypes.PyDLL(None, use_errno=True)


class Reader:
    """Reads pipes that are set not to block, and sockets. None means that nothing has come yet."""

    def __init__(self) -> None:
        self._buffer = ctypes.create_string_buffer(_BUFFER_BYTES)
        self._bytes = memoryview(self._buffer)

    def read(self, pipe: int, most: int = _BUFFER_BYTES) -> bytes | None:
        return self._taken(_libc.read(pipe, self._buffer, min(most, _BUFFER_BYTES)))

    def receive(self, connection: int) -> bytes | None:
        return self._taken(_libc.recv(connection, self._buffer, _BUFFER_BYTES, socket.MSG_DONTWAIT))

    def _taken(self, count: int) -> bytes | None:
        if count < 0 and ctypes.get_errno() == errno.EAGAIN:
            return None
        return self._bytes[: _checked(count)].tobytes()


class Status:
    """Tells whether an open file has changed: two of its answers are equal only if not."""

    def __init__(self) -> None:
        self._buffer = ctypes.create_string_buffer(_STATX_BYTES)

    def of(self, file: int) -> bytes:
        _checked(_libc.statx(file, b"", _AT_EMPTY_PATH, _STATX_BASIC_STATS, self._buffer))
        return self._buffer.raw


def random_bytes(count: int) -> bytes:
    buffer = ctypes.create_string_buffer(count)
    _checked(_libc.getrandom(buffer, count, 0))
    return buffer.raw


def rename(path: str, new_path: str) -> None:
    _checked(_libc.rename(os.fsencode(path), os.fsencode(new_path)))


def memfd_create(flags: int) -> int:
    return _checked(_libc.memfd_create(b"file", flags))


def fill(file: int, content: bytes) -> int:
    """Writes at the start of an in-memory file. Other threads may run while a large content is copied."""
    if len(content) > _BUFFER_BYTES:
        return os.pwrite(file, content, 0)
    return _checked(_libc.pwrite(file, content, len(content), 0))


def fcntl(file: int, command: int, argument: int) -> None:
    _checked(_libc.fcntl(file, command, argument))


def path_to(file: int) -> int:
    """A new O_PATH descriptor of an open file."""
    return _checked(_libc.open(b"/proc/self/fd/%d" % file, os.O_PATH | os.O_CLOEXEC))


def close(file: int) -> None:
    _checked(_libc.close(file))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
