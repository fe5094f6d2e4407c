"""The calls that keep the GIL do just what the standard library's do."""

import errno
import fcntl
import os
import random
import socket

import pytest

from judge.sandbox import quick
from judge.sandbox.files import memory_file

CLOSED = 1_000_000


@pytest.mark.parametrize("size", [0, 1, 4096, 65_536, 65_537, 300_000])
def test_a_filled_file_reads_back_by_its_path(size):
    content = random.Random(size).randbytes(size)
    with open(memory_file(), "rb") as file:
        assert quick.fill(file.fileno(), content) == size
        path = quick.path_to(file.fileno())
        assert (file.read(), os.fstat(path)) == (content, os.fstat(file.fileno()))
        assert not (os.get_inheritable(path) or os.get_inheritable(file.fileno()))
        quick.close(path)


def test_a_reader_gives_what_was_sent_and_tells_nothing_yet_from_the_end():
    reader, generator = quick.Reader(), random.Random(1)
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    with ours, theirs:
        for read in (reader.read, reader.receive):
            for size in (1, 60_000, 3):
                theirs.sendall(sent := generator.randbytes(size))
                assert (read(ours.fileno()), read(ours.fileno())) == (sent, None)
        theirs.sendall(b"abc")
        theirs.close()
        assert [reader.read(ours.fileno(), 2) for _ in range(3)] == [b"ab", b"c", b""]


@pytest.mark.parametrize(
    "call",
    [
        lambda: quick.Reader().read(CLOSED),
        lambda: quick.Reader().receive(CLOSED),
        lambda: quick.fill(CLOSED, b"x"),
        lambda: quick.fcntl(CLOSED, fcntl.F_SETFD, 0),
        lambda: quick.close(CLOSED),
    ],
)
def test_a_failure_is_raised(call):
    with pytest.raises(OSError, match=os.strerror(errno.EBADF)):
        call()
