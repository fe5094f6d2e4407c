"""Keeps libraries warm without a list of them, in a tree of zygotes that grows as programs name modules.

A branch is a fork of a zygote that has imported one more module, and shares the rest of its memory. A program
runs on a branch that has all the modules that it names, and no library that it does not. So no program sees
another's imports, and what the tree happens to hold decides only how long a slot waits.

A module that fails, passes a bound or does what a fork would lose is cold: each run imports it by itself.
"""

import logging
import os
import select
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from judge.sandbox.files import allow_many_descriptors
from judge.sandbox.inside import protocol
from judge.sandbox.meter import memory_beyond_parent, removed_files
from judge.sandbox.model import MIB, UNRESPONSIVE_S, Cancelled, Limits, SandboxError
from judge.sandbox.watch import Watched, Watcher
from judge.sandbox.zygote import Zygote

# For all that is preloaded for one program.
MOST_MODULES = 32
CPU_MS, SLEEP_MS, MEMORY_BYTES = 60_000, 10_000, 2048 * MIB
# For a whole tree. With a slot for each processor, the trees of one language share a quarter of the memory.
MOST_BRANCHES = 64
_TREE_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 4 // (os.cpu_count() or 1)
_EXIT_TIMEOUT_MS = 3000

# When each module was found to be cold: anywhere, or else only beside certain others.
Cold = dict[tuple[str, frozenset[str] | None], float]

log = logging.getLogger(__name__)


class _Unloaded(Exception):
    def __init__(self, reason: str, is_final: bool = False) -> None:
        """`is_final` says that it would be the same beside any other modules."""
        super().__init__(reason)
        self.is_final = is_final


class Branch(Zygote):
    """It has its own socket and pipe of endings. The other pipes and the working folder are its root's."""

    def __init__(self, parent: Zygote, name: str) -> None:
        """Has the parent fork. The import then begins, and `watch` must follow."""
        vars(self).update(vars(parent))
        self.parent, self.names, self.added_bytes = parent, parent.names | {name}, 0
        self.folder.begin()
        request = bytes(protocol.LENGTH_BYTES) + name.encode()
        with ExitStack() as ours, ExitStack() as theirs:
            socket.send_fds(parent._requests, [request], self._connect(ours, theirs))
            self.close = ours.pop_all().close

    def watch(self, limits: Limits, is_cancelled: Callable[[], bool]) -> None:
        """Waits for the import. After `_Unloaded`, call `end`."""
        watcher = Watcher(self, limits)
        self.resume()
        _wait_for(self._requests.fileno(), select.POLLIN, UNRESPONSIVE_S * 1000)
        if (pid := watcher.pid) is None:
            raise SandboxError("The zygote does not answer.")
        try:
            watched = watcher.wait(is_cancelled)
        except SandboxError as error:  # it died without a word
            raise _Unloaded("it crashed, or passed a bound") from error
        self._check(watched, pid)
        self.modules = self.modules | protocol.modules_listed(watched.stdout)
        self.added_bytes = memory_beyond_parent(pid)
        self.preloaded_bytes += self.added_bytes
        self.loading_ms += watched.ending.cpu_ms
        self.folder.end()

    def end(self) -> None:
        """Ends a branch that did not load. Its pipes are the root's, so nothing of it may be left."""
        self._requests.close()
        if not _wait_for(self.endings, select.POLLHUP, _EXIT_TIMEOUT_MS):
            self.kill()
            raise SandboxError("A library left a process behind as it was preloaded.")
        for pipe in (self.stdout, self.stderr, self.report):
            while self.reader.read(pipe):
                pass

    def _check(self, watched: Watched, pid: int) -> None:
        if (status := watched.ending.exit_code) or watched.stopped:
            reason = watched.stderr.decode(errors="replace").rpartition("\n")[2][:200]
            raise _Unloaded(reason, is_final=status == protocol.UNFORKABLE)
        if not watched.stdout.startswith(protocol.MODULES):
            raise _Unloaded("it prints", is_final=True)
        if any(removed_files(pid, self.folder.path, self.blueprint.nobody)):
            raise _Unloaded("it maps a temporary file", is_final=True)


class Tree:
    """A zygote and its branches. `cold` outlives it, since finding a module cold may cost the whole tree."""

    def __init__(self, root: Zygote, cold: Cold) -> None:
        allow_many_descriptors()  # each branch takes two
        self._root, self._cold = root, cold
        self._branches: list[Branch] = []  # in the order of their last use, and so each before its parent

    def zygote_for(self, wanted: Sequence[str], is_cancelled: Callable[[], bool]) -> Zygote:
        """Returns a zygote with these modules, but for the cold ones. A package must precede its modules."""
        allowed = frozenset(wanted)
        fitting = (each for each in self._branches if each.names <= allowed)
        zygote: Zygote = max(fitting, key=lambda each: each.loading_ms, default=self._root)
        failed: list[str] = []
        for name in wanted:
            dotted = name.replace(":", ".")
            if dotted in zygote.modules or name in zygote.names or dotted.startswith(tuple(failed)):
                continue
            if len(zygote.names) + len(failed) >= MOST_MODULES:
                break
            if branch := self._grow(zygote, name, is_cancelled):
                zygote = branch
            elif dotted == name:
                failed.append(f"{name}.")
        self._mark_used(zygote)
        return zygote

    def close_idle(self, idle_s: float) -> None:
        self._prune(lambda oldest: time.monotonic() - oldest.used_at >= idle_s)

    def close(self) -> None:
        self._prune(lambda oldest: True)

    def _grow(self, parent: Zygote, name: str, is_cancelled: Callable[[], bool]) -> Branch | None:
        if (name, None) in self._cold or (name, parent.names) in self._cold:
            return None
        self._mark_used(parent)
        self._prune(lambda oldest: self._is_full() and oldest is not parent)
        spent_bytes = parent.preloaded_bytes - self._root.preloaded_bytes
        limits = Limits(CPU_MS - parent.loading_ms, MEMORY_BYTES - spent_bytes, MIB, sleep_ms=SLEEP_MS)
        with ExitStack() as undoing:
            branch = Branch(parent, name)
            undoing.callback(branch.close)
            try:
                branch.watch(limits, is_cancelled)
            except _Unloaded as failure:
                if not (was_cancelled := is_cancelled()):
                    log.info("%s is not preloaded: %s", name, failure)
                    self._cold[name, None if failure.is_final else parent.names] = time.monotonic()
                branch.end()
                if was_cancelled:
                    raise Cancelled from None
                return None
            undoing.pop_all()
        self._branches.append(branch)
        return branch

    def _mark_used(self, zygote: Zygote) -> None:
        now = time.monotonic()
        while isinstance(zygote, Branch):
            self._branches.remove(zygote)
            self._branches.append(zygote)
            zygote.used_at, zygote = now, zygote.parent
        zygote.used_at = now

    def _is_full(self) -> bool:
        held_bytes = sum(each.added_bytes for each in self._branches)
        return len(self._branches) >= MOST_BRANCHES or held_bytes > _TREE_BYTES

    def _prune(self, must_go: Callable[[Branch], bool]) -> None:
        while self._branches and must_go(self._branches[0]):
            self._branches.pop(0).close()


def _wait_for(descriptor: int, event: int, within_ms: int) -> bool:
    waiting = select.poll()
    waiting.register(descriptor, event)
    return bool(waiting.poll(within_ms))
