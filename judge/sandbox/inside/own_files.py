"""Lets a program that uses libraries read three files about itself, without which some of them abort.

A Landlock rule names an inode, and those of `/proc/self` are new for each run. So such a zygote is confined
to the view and all of `/proc`. Each child adds a layer that takes `/proc` away again, but for those three.
"""

from __future__ import annotations

import fcntl
import os
import struct

from . import linux, protocol
from .isolation import SHELL_FD
from .linux import SYS_LANDLOCK_ADD_RULE, SYS_LANDLOCK_CREATE_RULESET, SYS_LANDLOCK_RESTRICT_SELF, libc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_OWN = (
    b"/proc/self/maps",
    b"/proc/self/cmdline",
    b"/proc/self/statm",
)  # for scikit-learn, TensorFlow, psutil
_READ_FILE, _REFER = 1 << 2, 1 << 13
_PATH_BENEATH = 1
_FIRST_HELD_FD = SHELL_FD + 1
_RULE = struct.Struct("=Qi")


def confine_zygote(settings: protocol.Settings) -> Callable[[], int]:
    """Confines this process and all its branches. Returns a child's step, which gives 0 if it succeeds."""
    shell = settings["shell"]
    refer = shell["rights"] & _REFER  # where the kernel knows this right, a layer without it forbids it
    handled = struct.pack("=3Q", _READ_FILE | refer, 0, settings["scopes"])
    paths = {*map(os.path.realpath, settings["roots"]), *map(_around, settings["libraries"]), "/proc/cpuinfo"}
    rules = [_rule(_READ_FILE, path) for path in paths if not path.startswith(tuple(f"{p}/" for p in paths))]
    rules.append(_rule(_READ_FILE | refer, shell["path"]))
    held_end = _FIRST_HELD_FD + len(rules)

    everything = os.open("/proc", linux.O_PATH)
    linux.call(
        "syscall",
        SYS_LANDLOCK_ADD_RULE,
        protocol.RULESET_FD,
        _PATH_BENEATH,
        _RULE.pack(_READ_FILE, everything),
        0,
    )
    os.close(everything)
    linux.call("syscall", SYS_LANDLOCK_RESTRICT_SELF, protocol.RULESET_FD, 0)
    syscall = libc.syscall

    def confine_child() -> int:
        layer = syscall(SYS_LANDLOCK_CREATE_RULESET, handled, len(handled), 0)
        # These stay open, since /proc makes a new inode for a file that nobody holds.
        for rule in (*rules, *(_rule(_READ_FILE, path) for path in _OWN)):
            if syscall(SYS_LANDLOCK_ADD_RULE, layer, _PATH_BENEATH, rule, 0):
                return -1
        failure: int = syscall(SYS_LANDLOCK_RESTRICT_SELF, layer, 0)
        os.close(layer)
        os.closerange(_FIRST_HELD_FD, held_end)
        return failure

    return confine_child


def _around(library: str) -> str:
    """The zygote's layer is the exact one, so one rule will do for all the packages of a folder."""
    parent = os.path.dirname(real := os.path.realpath(library))
    return parent if parent.endswith("-packages") else real


def _rule(rights: int, path: str | bytes) -> bytes:
    opened = os.open(path, linux.O_PATH)
    held = fcntl.fcntl(opened, fcntl.F_DUPFD, _FIRST_HELD_FD)
    os.close(opened)
    return _RULE.pack(rights, held)
