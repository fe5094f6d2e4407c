"""What a zygote gives up once, for all its children: the host's namespaces, its user and its privileges."""

from __future__ import annotations

import _socket
import ctypes
import os
import resource
import sys

from . import linux, protocol
from .linux import call

SHELL_FD = 400  # above the most files that one message can carry

_NEW_USER = 0x10000000
_NEW_MOUNT_IPC_PID_NETWORK = 0x20000 | 0x8000000 | 0x20000000 | 0x40000000
_READ_ONLY, _NO_SETUID, _NO_DEVICES, _NO_EXEC, _REMOUNT = 1, 2, 4, 8, 32
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_DETACH = 2
_PATH_BENEATH = 1
_RLIMIT_SIGPENDING = 11  # which PyPy does not name
_SYS_PIVOT_ROOT = {"x86_64": 155, "aarch64": 41, "riscv64": 41}
_NEW_ROOT = "/dev/shm"  # any folder will do, as long as nothing that we bind lies below it


def isolate(settings: protocol.Settings) -> None:
    linux.die_with_parent()
    if os.getppid() != settings["server"]:
        raise SystemExit("the server is gone")
    _write("/proc/self/oom_score_adj", "1000")  # short of memory, the kernel takes a run and not the server
    if settings["namespaces"]:
        _enter_namespaces(settings)
        _enter_empty_root(settings)
    _make_working_folder(settings)
    if settings["nobody"]:
        standard_library = [] if settings["launch"] else [os.__file__]
        _become_nobody([*settings["roots"], *settings["libraries"], *standard_library])
        call(
            "prctl", linux.PR_SET_DUMPABLE, 1
        )  # or the server could not count the files that a run holds open
    _drop_capabilities()
    linux.die_with_parent()  # again, as forking and changing user both undo it
    call("prctl", linux.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _lower(resource.RLIMIT_FSIZE, settings["shell"]["bytes"])
    # Queued signals are counted per user, so one run could read another's count. Plain signals need no queue.
    _lower(_RLIMIT_SIGPENDING, 0)
    _lower(resource.RLIMIT_CORE, 1)  # unlike 0, this also stops dumps that are piped to a program
    if settings["nobody"] or settings["namespaces"]:
        _lower(resource.RLIMIT_NPROC, 16384)  # counted per user, so only safe with a user of our own


def _enter_namespaces(settings: protocol.Settings) -> None:
    """Forks the first process of new namespaces, and returns in it. The caller stays behind as the keeper."""
    if settings["nobody"]:
        call("unshare", _NEW_MOUNT_IPC_PID_NETWORK)
    else:
        user, group = os.geteuid(), os.getegid()
        call("unshare", _NEW_USER | _NEW_MOUNT_IPC_PID_NETWORK)
        _write("/proc/self/setgroups", "deny")
        _write("/proc/self/uid_map", f"{user} {user} 1")
        _write("/proc/self/gid_map", f"{group} {group} 1")
    if zygote := os.fork():
        os.closerange(0, protocol.REPORT_FD + 1)
        os.waitpid(zygote, 0)
        os._exit(0)
    linux.die_with_parent()


def _enter_empty_root(settings: protocol.Settings) -> None:
    """Leaves a file system in which only what programs may read exists at all."""
    os.umask(0o022)
    _mount("none", "/", "", _RECURSIVE | _PRIVATE)
    _mount("tmpfs", _NEW_ROOT, "tmpfs", _NO_SETUID | _NO_DEVICES, "mode=755")
    for root in sorted(settings["roots"], key=len):
        _bind(root)
    # Libraries and hidden folders can each lie in the other, so the outer one goes first.
    layers = [(path, path) for path in settings["hidden"]]
    layers += [(os.path.realpath(path), path) for path in settings["libraries"]]
    for real_path, path in sorted(layers, key=lambda layer: len(layer[0])):
        if real_path not in settings["hidden"]:
            _bind(path)
        elif os.path.isdir(_NEW_ROOT + real_path):
            _mount("tmpfs", _NEW_ROOT + real_path, "tmpfs", _NO_SETUID | _NO_DEVICES, "mode=755")
    shell, room = settings["shell"]["path"], "size={bytes},nr_inodes={files}".format(**settings["shell"])
    for folder in ("/proc", "/tmp", "/dev/shm", shell):
        os.makedirs(_NEW_ROOT + folder, exist_ok=True)
    _mount("tmpfs", _NEW_ROOT + shell, "tmpfs", _NO_SETUID | _NO_DEVICES | _NO_EXEC, f"mode=711,{room}")
    _mount("proc", _NEW_ROOT + "/proc", "proc", _NO_SETUID | _NO_DEVICES | _NO_EXEC)
    # PyTorch reads this, and Landlock's rule is for the host's own file.
    _mount("/proc/cpuinfo", _NEW_ROOT + "/proc/cpuinfo", "", _BIND)
    for name, target in (("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")):
        os.symlink(f"/proc/self/fd{target}", f"{_NEW_ROOT}/dev/{name}")
    os.chdir(_NEW_ROOT)
    call("syscall", _SYS_PIVOT_ROOT[os.uname().machine], b".", b".")
    call("umount2", b".", _DETACH)
    os.chdir("/")


def _make_working_folder(settings: protocol.Settings) -> None:
    """Makes the first folder, which preloaded libraries may use, and lets the server make the later ones."""
    path, folder = settings["shell"]["path"], settings["usual_invocation"][0]
    if not settings["namespaces"]:  # the shell is renamed for each run, and `folder` leads through this
        os.dup2(held := os.open(path, linux.O_PATH), SHELL_FD, inheritable=False)
        os.close(held)
    os.mkdir(folder, 0o700)
    if settings["nobody"]:
        os.chown(folder, protocol.NOBODY, protocol.NOBODY)
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = folder
    shell = os.open(path, os.O_RDONLY)
    descriptor = shell.to_bytes(4, sys.byteorder)
    rule = settings["shell"]["rights"].to_bytes(8, sys.byteorder) + descriptor
    call("syscall", linux.SYS_LANDLOCK_ADD_RULE, protocol.RULESET_FD, _PATH_BENEATH, rule, 0)
    server = _socket.socket(fileno=os.dup(protocol.REQUESTS_FD))
    server.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptor)])
    server.close()
    os.close(shell)


def _bind(path: str) -> None:
    """Shows `path` at the same place in the new root, through the same links."""
    path = _copy_the_way_to(path)
    target = _NEW_ROOT + path
    if os.path.exists(target) and os.path.samefile(path, target):
        return
    os.makedirs(target if os.path.isdir(path) else os.path.dirname(target), exist_ok=True)
    if not os.path.exists(target):
        _write(target, "")
    _mount(path, target, "", _BIND | _RECURSIVE)
    # A user namespace may not clear the flags that the host set.
    kept = os.statvfs(target).f_flag & (_NO_DEVICES | _NO_EXEC)
    _mount("none", target, "", _REMOUNT | _BIND | _NO_SETUID | _READ_ONLY | kept)


def _copy_the_way_to(path: str) -> str:
    """Makes in the new root each folder and link that `path` passes through, and returns its real path."""
    reached = "/"
    for name in path.split("/"):
        os.makedirs(_NEW_ROOT + reached, exist_ok=True)
        reached = os.path.normpath(os.path.join(reached, name))
        if os.path.islink(reached):
            link, reached = _NEW_ROOT + reached, os.path.realpath(reached)
            if not os.path.lexists(link):
                os.symlink(reached, link)
    return reached


def _become_nobody(needed: list[str]) -> None:
    os.setgroups([])
    os.setgid(protocol.NOBODY)
    os.setuid(protocol.NOBODY)
    for path in needed:
        if not os.access(path, os.R_OK):
            raise SystemExit(f"the user nobody cannot read {path}")


def _drop_capabilities() -> None:
    version_3, this_process = 0x20080522, 0
    call("capset", (ctypes.c_uint32 * 2)(version_3, this_process), (ctypes.c_uint32 * 6)())


def _lower(limit: int, value: int) -> None:
    hard = resource.getrlimit(limit)[1]
    if hard != resource.RLIM_INFINITY:
        value = min(value, hard)
    resource.setrlimit(limit, (value, value))


def _mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    call("mount", os.fsencode(source), os.fsencode(target), kind.encode(), flags, options.encode() or None)


def _write(path: str, text: str) -> None:
    with open(path, "w") as file:
        file.write(text)
