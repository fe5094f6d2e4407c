"""The system calls that a program may make, as two BPF filters.

The zygote loads the long allowlist once, and its children inherit it. Each child adds a short filter that
takes away what only the zygote needed, because the kernel compiles a filter every time one is loaded.
"""

import errno
import fcntl
import mmap
import os
import socket
import termios
from collections.abc import Iterable
from typing import Any

from judge.sandbox.inside import protocol
from judge.sandbox.inside.linux import PR_SET_PDEATHSIG, PR_SET_SECCOMP
from judge.sandbox.model import SandboxError

_HARMLESS = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek close dup dup2 dup3 pipe pipe2
    fsync fdatasync sendfile fadvise64
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents getdents64
    getcwd chdir fchdir umask
    brk munmap mremap mprotect msync
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd2 sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit setrlimit
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getgroups getresuid getresgid
    capget uname sysinfo getrandom wait4 exit exit_group landlock_restrict_self
"""
_SIGNALLING = ("kill", "tkill", "tgkill")

_CLONE_FILES, _CLONE_VFORK, _CLONE_THREAD = 0x400, 0x4000, 0x10000
_CLONE_ANY_NAMESPACE = 0x7E020000
_SOCKET_TYPE_MASK = 0xF
_FCNTLS = (fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL)
_IOCTLS = (
    *(termios.TCGETS, termios.TIOCGWINSZ),
    *(termios.FIONREAD, termios.FIONBIO, termios.FIOCLEX, termios.FIONCLEX),
)
# Not MADV_PAGEOUT, which would move memory to swap, where the resident size does not count it.
_ADVICE = (
    *(mmap.MADV_NORMAL, mmap.MADV_RANDOM, mmap.MADV_SEQUENTIAL, mmap.MADV_WILLNEED),
    *(mmap.MADV_DONTNEED, mmap.MADV_FREE, mmap.MADV_HUGEPAGE, mmap.MADV_NOHUGEPAGE),
)


def zygote_filter() -> bytes:
    seccomp = _library()
    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)  # a binary tree, not a chain

    def allow(call: str, *conditions: Any) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, call) >= 0:  # else not on this processor
            rules.add_rule(seccomp.ALLOW, call, *conditions)

    def allow_values(call: str, position: int, values: Iterable[int]) -> None:
        for value in values:
            allow(call, seccomp.Arg(position, seccomp.EQ, value))

    def bits(position: int, mask: int, value: int) -> Any:
        return seccomp.Arg(position, seccomp.MASKED_EQ, mask, value)

    for call in (*_HARMLESS.split(), *_SIGNALLING):
        allow(call)
    # Landlock judges an open by its access mode, and before ABI 3 lets a read-only one truncate.
    unnamed_file = os.O_TMPFILE & ~os.O_DIRECTORY
    for call, flags in (("open", 1), ("openat", 2)):
        allow(call, bits(flags, os.O_TRUNC | unnamed_file, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(call, bits(flags, os.O_ACCMODE | unnamed_file, mode))
    # Shared anonymous pages outlive their mapping, and so escape the resident size.
    allow("mmap", bits(3, mmap.MAP_SHARED, 0))
    allow("mmap", bits(3, mmap.MAP_ANONYMOUS, 0))
    allow("socketpair", bits(0, 0xFFFFFFFF, socket.AF_UNIX), bits(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM))
    allow("clone", bits(0, _CLONE_ANY_NAMESPACE | _CLONE_VFORK, 0))
    allow_values("fcntl", 1, _FCNTLS)
    # O_DIRECT would cut what goes through a pipe into packets.
    allow("fcntl", seccomp.Arg(1, seccomp.EQ, fcntl.F_SETFL), bits(2, os.O_DIRECT, 0))
    allow_values("ioctl", 1, _IOCTLS)
    allow_values("madvise", 2, _ADVICE)
    allow_values("prlimit64", 0, [0])  # its own limits only
    allow_values("close_range", 2, [0])  # no private descriptor table, which would multiply the limit
    allow_values("prctl", 0, [PR_SET_SECCOMP, PR_SET_PDEATHSIG])
    # Its flags are behind a pointer, where a filter cannot look. With ENOSYS, libc falls back to clone.
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    return _export(rules)


def child_filter() -> bytes:
    """The child writes its own process id over `PID_PLACEHOLDER` before it loads this."""
    seccomp = _library()
    rules = seccomp.SyscallFilter(seccomp.ALLOW)
    refuse = seccomp.ERRNO(errno.EPERM)
    rules.add_rule(refuse, "prctl")
    for needed in (_CLONE_THREAD, _CLONE_FILES):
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
    return pyseccomp


def _export(rules: Any) -> bytes:
    with open(os.memfd_create("filter"), "w+b", buffering=0) as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.readall()
