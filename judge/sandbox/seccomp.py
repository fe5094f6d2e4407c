"""The system calls that a program may make, as two BPF filters.

The zygote loads the long allowlist once, and its children inherit it. Each child adds a short filter that
takes away what only the zygote needed, because the kernel compiles a filter every time one is loaded.
Builds have their own allowlist, and so do programs that are executed: what one needs widens no other.
"""

import errno
import fcntl
import functools
import mmap
import os
import resource
import secrets
import signal
import socket
import termios
from collections.abc import Iterable
from enum import Enum, auto
from itertools import product
from typing import Any

from judge.sandbox.files import memory_file
from judge.sandbox.inside import protocol
from judge.sandbox.inside.linux import PR_SET_PDEATHSIG, PR_SET_SECCOMP
from judge.sandbox.model import MIB, SandboxError

_HARMLESS = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek close dup dup2 dup3 pipe pipe2
    sendfile
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir umask
    brk munmap mremap mprotect msync
    epoll_create epoll_create1 epoll_wait epoll_pwait epoll_pwait2
    eventfd2 sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt
    set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
    capget uname getrandom wait4 exit exit_group landlock_restrict_self
"""
# Landlock keeps these to the working folder, or they need a file that was opened for writing there.
_WRITING = """
    creat ftruncate mkdir mkdirat rmdir unlink unlinkat rename renameat symlink symlinkat link linkat
"""
# Landlock does not judge these, so without namespaces they would reach the server's files. They do nothing.
_PRETENDED = """
    chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat
    setxattr lsetxattr fsetxattr
"""
_NO_ATTRIBUTES = "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr"
# A build runs only the toolchain's code. It cannot leave its process group, by which it is watched and ended.
_BUILDING = "execve fork vfork waitid arch_prctl sysinfo statfs fstatfs poll ppoll select pselect6"
_MAKING_RULES = ("landlock_create_ruleset", "landlock_add_rule")
_SIGNALLING = {"kill": 1, "tkill": 1, "tgkill": 2}  # and which argument is the signal

_CLONE_FILES, _CLONE_VFORK, _CLONE_THREAD = 0x400, 0x4000, 0x10000
_CLONE_ANY_NAMESPACE = 0x7E020000
_MAP_HUGETLB = 0x40000
_MADV_FREE, _MADV_HUGEPAGE, _MADV_NOHUGEPAGE = 8, 14, 15  # which some builds of Python do not name
_SOCKET_TYPE_MASK = 0xF
_FUTEX_PRIVATE, _FUTEX_REALTIME = 0x80, 0x100
_FUTEX_COMMAND = 0xFFFFFFFF & ~_FUTEX_REALTIME
_FUTEX_WAITS, _FUTEX_WAKES = (0, 9), (1, 3, 4, 5, 10)  # none of the locks that name another thread
_EPOLLED_DESCRIPTORS = 32
_FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
_RENAME_NOREPLACE, _RENAME_EXCHANGE = 1, 2
_IOCTLS = (
    termios.TCGETS,
    termios.TIOCGWINSZ,
    termios.FIONREAD,
    termios.FIONBIO,
    termios.FIOCLEX,
    termios.FIONCLEX,
)
# Ignoring these changes only speed, and leaves a run no say in what the page cache holds.
_IGNORED_ADVICE = (mmap.MADV_NORMAL, mmap.MADV_RANDOM, mmap.MADV_SEQUENTIAL, mmap.MADV_WILLNEED, _MADV_FREE)
# Only a core limit of 1 stops a piped dump. By lowering the other, a run could count its user's threads.
_FIXED_LIMITS = (resource.RLIMIT_CORE, resource.RLIMIT_NPROC)
_LIMIT_COUNT = 16
_EXEC_SECRET = secrets.randbits(63)
_LAUNCHER_CALLS = ("execve", "exit", "exit_group", "futex", "mmap", "pidfd_open", "seccomp")
_LARGE_MAPPING_BYTES = 64 * MIB


class Start(Enum):
    """How a child comes by its program."""

    FORKED = auto()  # it runs in the zygote's image
    JVM = auto()  # so does this, but its zygote is a launcher
    STATIC = auto()  # it is executed, and can open no file that another run can map
    DYNAMIC = auto()  # it is executed, with libraries
    BUILD = auto()  # it is a toolchain's, and may start others


class _Allowlist:
    """A filter that refuses with EPERM whatever no rule matches. A condition is a `pyseccomp.Arg`."""

    def __init__(self) -> None:
        self._seccomp = _library()
        self.rules = self._seccomp.SyscallFilter(self._seccomp.ERRNO(errno.EPERM))
        self.rules.set_attr(self._seccomp.Attr.CTL_OPTIMIZE, 2)  # a binary tree, not a chain

    def allow(self, call: str, *conditions: Any) -> None:
        self._add(self._seccomp.ALLOW, call, conditions)

    def allow_values(self, call: str, position: int, values: Iterable[int]) -> None:
        for value in values:
            self.allow(call, self.equal(position, value))

    def answer(self, error: int, call: str, *conditions: Any) -> None:
        """Makes the call fail with this error, or with 0 succeed, without doing anything."""
        self._add(self._seccomp.ERRNO(error), call, conditions)

    def equal(self, position: int, value: int) -> Any:
        return self._seccomp.Arg(position, self._seccomp.EQ, value)

    def below(self, position: int, value: int) -> Any:
        return self._seccomp.Arg(position, self._seccomp.LT, value)

    def above(self, position: int, value: int) -> Any:
        return self._seccomp.Arg(position, self._seccomp.GT, value)

    def bits(self, position: int, mask: int, value: int) -> Any:
        return self._seccomp.Arg(position, self._seccomp.MASKED_EQ, mask, value)

    def _add(self, action: int, call: str, conditions: Iterable[Any]) -> None:
        if self._seccomp.resolve_syscall(self._seccomp.Arch.NATIVE, call) >= 0:  # else not on this processor
            self.rules.add_rule(action, call, *conditions)


@functools.cache
def zygote_filter(start: Start = Start.FORKED, has_branches: bool = False) -> bytes:
    calls = _Allowlist()
    for call in _HARMLESS.split():
        calls.allow(call)
    for add_rules in (_files, _writing, _memory, _polling, _processes, _limits):
        add_rules(calls)
    _futexes(calls, start)
    if start is Start.BUILD:
        for call in _BUILDING.split():
            calls.allow(call)
        calls.allow("clone", calls.bits(0, _CLONE_ANY_NAMESPACE | _CLONE_VFORK, _CLONE_VFORK))
    elif start in (Start.STATIC, Start.DYNAMIC):
        calls.allow("execve", calls.equal(3, _EXEC_SECRET))
        calls.allow("arch_prctl")
        calls.allow("sysinfo")  # the launcher's own filter comes first, and never lets it reach the kernel
        for call in ("poll", "ppoll"):  # Rust checks its three streams so, and on this error in another way
            calls.answer(errno.EINVAL, call, calls.equal(1, 3))
        for call in ("sched_getparam", "sched_getscheduler"):  # Node 24 complains on stderr if they fail
            calls.answer(0, call)
    for call, *conditions in _for_zygote_alone(start, has_branches):
        calls.allow(call, *conditions)
    return _export(calls.rules)


def _for_zygote_alone(start: Start, has_branches: bool) -> list[tuple[Any, ...]]:
    """Returns the calls, with their conditions, that the long filter allows and the short one takes back."""
    if start is Start.FORKED:
        return [(call,) for call in _MAKING_RULES if has_branches]
    if start is Start.BUILD:
        return [("getpgid",)]
    seccomp = _library()
    calls = [(call, seccomp.Arg(0, seccomp.GT, 1)) for call in ("select", "pselect6")]
    if start is not Start.JVM:
        notices = protocol.RECEIVE_NOTICE, protocol.ANSWER_NOTICE
        calls += [("ioctl", seccomp.Arg(1, seccomp.EQ, request)) for request in notices]
        calls += [("prlimit64", seccomp.Arg(0, seccomp.GT, 0))]
        calls += [
            ("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_ANY_NAMESPACE | _CLONE_VFORK, _CLONE_VFORK))
        ]
    known = (each for each in calls if seccomp.resolve_syscall(seccomp.Arch.NATIVE, each[0]) >= 0)
    return [*known, ("pidfd_open",)]


@functools.cache
def launch_settings(start: Start, jvm: str | None) -> "protocol.Launch":
    seccomp = _library()
    noticed, unnoticed = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.SyscallFilter(seccomp.ALLOW)
    noticed.add_rule(seccomp.NOTIFY, "exit_group")
    noticed.add_rule(
        seccomp.NOTIFY,
        "mmap",
        seccomp.Arg(1, seccomp.GE, _LARGE_MAPPING_BYTES),
        seccomp.Arg(2, seccomp.MASKED_EQ, mmap.PROT_WRITE, mmap.PROT_WRITE),
    )
    noticed.add_rule(seccomp.NOTIFY, "sysinfo")
    unnoticed.add_rule(seccomp.ERRNO(errno.EPERM), "sysinfo")
    for command in _FUTEX_WAITS if start is Start.DYNAMIC else ():
        shared_wait = seccomp.Arg(1, seccomp.MASKED_EQ, _FUTEX_COMMAND, command)
        noticed.add_rule(seccomp.NOTIFY, "futex", shared_wait)
        unnoticed.add_rule(seccomp.ERRNO(errno.EAGAIN), "futex", shared_wait)
    # Node would make its output non-blocking, keep what a pipe does not take, and lose that on exit.
    for rules, stream in product((noticed, unnoticed), (seccomp.Arg(0, seccomp.EQ, each) for each in (1, 2))):
        rules.add_rule(seccomp.ERRNO(0), "ioctl", stream, seccomp.Arg(1, seccomp.EQ, termios.FIONBIO))
        setting = seccomp.Arg(1, seccomp.EQ, fcntl.F_SETFL)
        flag = seccomp.Arg(2, seccomp.MASKED_EQ, os.O_NONBLOCK, os.O_NONBLOCK)
        rules.add_rule(seccomp.ERRNO(0), "fcntl", stream, setting, flag)
    return {
        "builds": start is Start.BUILD,
        "jvm": jvm,
        "secret": 0 if jvm else _EXEC_SECRET,  # a child that executes nothing keeps our memory
        "calls": {call: seccomp.resolve_syscall(seccomp.Arch.NATIVE, call) for call in _LAUNCHER_CALLS},
        "notice_filter": _export(noticed),
        "unnoticed_filter": _export(unnoticed),
    }


def _writing(calls: _Allowlist) -> None:
    """Lets a program use its working folder. `truncate` stays refused: before ABI 3, Landlock passes it."""
    for call in _WRITING.split():
        calls.allow(call)
    calls.allow_values("renameat2", 4, [0, _RENAME_NOREPLACE, _RENAME_EXCHANGE])
    calls.allow_values("fallocate", 1, [0])  # other modes are not bound by the limit on a file's size
    for call in _PRETENDED.split():
        calls.answer(0, call)
    for call in _NO_ATTRIBUTES.split():
        calls.answer(errno.ENOTSUP, call)
    calls.answer(errno.ENOSYS, "copy_file_range")  # libraries then copy in another way
    # No file outlives its run, so none need reach the disk. Nor has a run anyone to lock out, and a real
    # lock on a library would be seen by other runs.
    for call in ("fsync", "fdatasync", "flock"):
        calls.answer(0, call)
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW):
        calls.answer(0, "fcntl", calls.equal(1, command))
    calls.allow_values("fcntl", 1, [fcntl.F_GETLK])


def _files(calls: _Allowlist) -> None:
    # Landlock judges an open by its access mode. It passes mode 3, which neither reads nor writes, and
    # before ABI 3 it lets a read-only open truncate.
    mode_bits = os.O_ACCMODE | (os.O_TMPFILE & ~os.O_DIRECTORY)
    for call, flags in (("open", 1), ("openat", 2)):
        calls.allow(call, calls.bits(flags, mode_bits | os.O_TRUNC, os.O_RDONLY))
        for mode in (os.O_WRONLY, os.O_RDWR):
            calls.allow(call, calls.bits(flags, mode_bits, mode))
    unix, stream = (
        calls.bits(0, 0xFFFFFFFF, socket.AF_UNIX),
        calls.bits(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM),
    )
    calls.allow("socketpair", unix, stream)
    calls.allow_values("fcntl", 1, _FCNTLS)
    # O_DIRECT would cut what goes through a pipe into packets.
    calls.allow("fcntl", calls.equal(1, fcntl.F_SETFL), calls.bits(2, os.O_DIRECT, 0))
    calls.allow_values("ioctl", 1, _IOCTLS)
    calls.allow_values("close_range", 2, [0])  # no private descriptor table, which would multiply the limit
    # Dropping a library from the page cache, or not, would be a bit that a later run can read.
    calls.answer(0, "fadvise64")


def _memory(calls: _Allowlist) -> None:
    # The resident size misses hugetlb pages, and shared anonymous ones, which outlive their mapping.
    for excluded in (mmap.MAP_SHARED, mmap.MAP_ANONYMOUS):
        calls.allow("mmap", calls.bits(3, excluded | _MAP_HUGETLB, 0))
    calls.allow_values("madvise", 2, [mmap.MADV_DONTNEED, _MADV_HUGEPAGE, _MADV_NOHUGEPAGE])
    for advice in _IGNORED_ADVICE:
        calls.answer(0, "madvise", calls.equal(2, advice))


def _futexes(calls: _Allowlist, start: Start) -> None:
    """Allows private futexes alone: a shared one in a mapped library is the same futex in every run.

    Refusing shared wakes would not do, since the kernel makes one at any address that an ending thread has
    named. So a shared wait returns at once. Only `pthread_join` makes one, and it tries again. Python calls
    that, if at all, when the thread is already ending. An executed program may wait long, so there the
    launcher's own filter takes the call, and the launcher fails it after a pause.

    A static executable can open no file that another run can map, so its shared futexes reach nobody else.
    It gets them, as `std::thread::join` and `std::future` need. So does a build, which runs no source's code.
    """
    for command in (*_FUTEX_WAITS, *_FUTEX_WAKES):
        calls.allow("futex", calls.bits(1, _FUTEX_COMMAND, command | _FUTEX_PRIVATE))
        shared, is_wait = calls.bits(1, _FUTEX_COMMAND, command), command in _FUTEX_WAITS
        if start in (Start.STATIC, Start.BUILD) or (is_wait and start is Start.DYNAMIC):
            calls.allow("futex", shared)
        elif is_wait:
            calls.answer(errno.EAGAIN, "futex", shared)


def _polling(calls: _Allowlist) -> None:
    """Lets a thread wait on one descriptor, as `read` does, or else through epoll.

    A thread in `poll` or `select` keeps all its files alive after they are closed, with their buffers, and
    so multiplies the limit on descriptors. Epoll does not, but it keeps an entry for each number under which
    a file was added.
    """
    for call, count in (("poll", 1), ("ppoll", 1), ("select", 0), ("pselect6", 0)):
        calls.allow(call, calls.below(count, 2))
    calls.allow("epoll_ctl", calls.below(2, _EPOLLED_DESCRIPTORS))


def _processes(calls: _Allowlist) -> None:
    calls.allow("clone", calls.bits(0, _CLONE_ANY_NAMESPACE | _CLONE_VFORK, 0))
    # Its flags are behind a pointer, where a filter cannot look. With ENOSYS, libc falls back to clone.
    calls.answer(errno.ENOSYS, "clone3")
    calls.allow_values("prctl", 0, [PR_SET_SECCOMP, PR_SET_PDEATHSIG])
    # Time spent stopped is free, so a program may not stop itself. The kernel ignores the other stop signals
    # in a process group that has no terminal to return to.
    for call, position in _SIGNALLING.items():
        calls.allow_values(call, position, set(range(signal.NSIG)) - {signal.SIGSTOP})


def _limits(calls: _Allowlist) -> None:
    """Lets a program read its own limits, and lower them. A change to a fixed one is ignored."""
    itself = calls.equal(0, 0)
    for limit in range(_LIMIT_COUNT):
        if limit in _FIXED_LIMITS:
            calls.allow("prlimit64", itself, calls.equal(1, limit), calls.equal(2, 0))
            calls.answer(0, "prlimit64", itself, calls.equal(1, limit), calls.above(2, 0))
        else:
            calls.allow("prlimit64", itself, calls.equal(1, limit))
            calls.allow("setrlimit", calls.equal(0, limit))


def child_filter(start: Start = Start.FORKED, has_branches: bool = False) -> bytes:
    """The short filter. A child writes its own process id over `PID_PLACEHOLDER` before it loads it."""
    seccomp = _library()
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)
    for call, *conditions in (("prctl",), *_for_zygote_alone(start, has_branches)):
        rules.add_rule(refuse, call, *conditions)
    for needed in () if start is Start.BUILD else (_CLONE_THREAD, _CLONE_FILES):
        rules.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, needed, 0))
    for call in _SIGNALLING:
        rules.add_rule(refuse, call, seccomp.Arg(0, seccomp.NE, protocol.PID_PLACEHOLDER))
    return _export(rules)


def _library() -> Any:
    try:
        import pyseccomp
    except (RuntimeError, OSError) as error:
        raise SandboxError(
            "libseccomp is not installed. Install it: the package is libseccomp2 on Debian and Ubuntu, "
            "and libseccomp elsewhere."
        ) from error
    if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, "landlock_restrict_self") < 0:
        raise SandboxError("libseccomp is too old to know Landlock's calls. Install version 2.5.2 or later.")
    return pyseccomp


def _export(rules: Any) -> bytes:
    with open(memory_file(), "w+b", buffering=0) as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.readall()
