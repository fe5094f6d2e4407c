"""What two cooperating runs might share, one to read a hidden input and the other to show it."""

import pytest

from tests.judge.sandbox.test_containment import refusal

FUTEX = """
import ctypes, errno, mmap, os, platform
libc = ctypes.CDLL(None, use_errno=True)
libc.mmap.restype = ctypes.c_long
word = libc.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, os.open(os.__file__, os.O_RDONLY), 0)
value, timeout = ctypes.c_int.from_address(word), (ctypes.c_long * 2)(0, 1000)
number = {"x86_64": 202}.get(platform.machine(), 98)
failed = libc.syscall(number, ctypes.c_long(word), int(input()), value, timeout, ctypes.c_long(word), -1) < 0
print(errno.errorcode[ctypes.get_errno()] if failed else "done")
"""


@pytest.mark.parametrize(
    ("command", "outcome"),
    [
        (128, "ETIMEDOUT"),  # a private wait, which shows that the probe can wait at all
        (129, "done"),
        (0, "EAGAIN"),
        (9, "EAGAIN"),
        (256 + 9, "EAGAIN"),
        (1, "EPERM"),
        (3, "EPERM"),
        (10, "EPERM"),
        (128 + 8, "EPERM"),
    ],
)
def test_a_futex_in_a_library_can_be_neither_awaited_nor_woken(sandbox, command, outcome):
    assert sandbox.output(FUTEX, str(command).encode()) == outcome


def test_the_page_cache_cannot_be_emptied(sandbox):
    path = sandbox.output("import wave; print(wave.__file__)")
    dropping = f"f = open({path!r}); f.read(); os.posix_fadvise(f.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)"
    assert refusal(sandbox, dropping) is None
    reading = f"import resource; open({path!r}, 'rb').read(); print(resource.getrusage(0).ru_inblock)"
    assert sandbox.output(reading) == "0"


@pytest.mark.parametrize(
    ("attempt", "error"),
    [
        ("c('sysinfo', ctypes.create_string_buffer(256))", "EPERM"),  # the host's threads and free memory
        ("signal.signal(40, print); signal.raise_signal(40)", "EAGAIN"),  # the user's queue of signals
        ("fcntl.fcntl(open(os.__file__), fcntl.F_SETLEASE, fcntl.F_RDLCK)", "EPERM"),
        ("c('inotify_init')", "EPERM"),
        ("c('mincore', None, 0, None)", "EPERM"),
        ("open('/dev/random', 'wb')", "EACCES"),
    ],
)
def test_nothing_that_is_counted_or_locked_for_the_whole_host_can_be_used(sandbox, attempt, error):
    assert refusal(sandbox, attempt) == error
