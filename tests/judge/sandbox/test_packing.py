"""Packing replaces a live interpreter's memory, so each test has an interpreter of its own."""

import errno
import platform
import re
import subprocess
import sys
from pathlib import Path

import pyseccomp
import pytest
from pyseccomp import EQ, ERRNO, KILL_PROCESS, Arg

from tests.judge.sandbox.conftest import open_sandbox
from tests.support.server import ROOT

_SETTING = Path("/sys/kernel/mm/transparent_hugepage/enabled")
HAS_HUGE_PAGES = _SETTING.exists() and "[never]" not in _SETTING.read_text()
pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="packing needs glibc")

PRELUDE = """
import ctypes, mmap, os, sys
sys.path.insert(0, sys.argv[1])
from inside import linux, packing
from inside.packing import pack_memory
"""


def run(source):
    command = [sys.executable, "-IB", "-c", PRELUDE + source, ROOT / "judge" / "sandbox"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.skipif(not HAS_HUGE_PAGES, reason="this host gives no huge pages")
def test_objects_survive_on_huge_pages_and_can_be_freed_and_grown():
    printed = run("""
def made():
    return [bytes([n % 251]) * (n % 900) for n in range(30_000)], bytearray(b"ab" * 3_000_000)

small, large = made()
mappings = len(open("/proc/self/maps").readlines())
pack_memory()
print(linux.memory_kib("AnonHugePages") > 8192, len(open("/proc/self/maps").readlines()) < mappings)
print((small, large) == made())
large += bytes(20_000_000)
del small
print(large.count(b"ab"), not any(bytes(5_000_000)), made() == made())
""")
    assert printed.split() == ["True", "True", "True", "3000000", "True", "True"]


def test_allocator_may_take_a_new_arena_at_any_moment_of_packing():
    printed = run("""
def pack_and_grow_at(moment):
    calls, kept = [], []

    def grow_then_call(*args):
        calls.append(args)
        if len(calls) == moment:
            kept.extend(bytes([n % 251]) * 400 for n in range(6000))
        return linux.call(*args)

    packing.call = grow_then_call
    pack_memory()
    if len(calls) < moment:
        return 2
    return any(each != bytes([n % 251]) * 400 for n, each in enumerate(kept))

for moment in range(1, 200):
    if not os.fork():
        os._exit(pack_and_grow_at(moment))
    if status := os.waitstatus_to_exitcode(os.wait()[1]):
        break
print(moment > 3, status)
""")
    assert printed == "True 2"  # every moment was tried, and none harmed an object


def test_shared_and_wiped_memory_keep_their_nature():
    printed = run("""
size = 6 << 20
shared = mmap.mmap(-1, size)
shared.write(b"a" * size)
wiped = linux.private_memory(size)
ctypes.memset(wiped, 1, size)
pack_memory()
if not os.fork():
    shared[:] = b"b" * size
    os._exit(any(ctypes.string_at(wiped, size)))
print(os.wait()[1], set(shared[:]) == set(b"b"), set(ctypes.string_at(wiped, size)))
""")
    assert printed == "0 True {1}"


def test_nothing_is_copied_where_there_are_no_huge_pages():
    printed = run("""
linux.call("prctl", linux.PR_SET_THP_DISABLE, 1, 0, 0, 0)
before = linux.memory_kib("Anonymous")
pack_memory()
print(linux.memory_kib("Anonymous") - before < 1024)
""")
    assert printed == "True"


def test_code_stays_in_place_where_the_host_forbids_making_memory_executable():
    printed = run("""
set_mdwe = 65  # what systemd's MemoryDenyWriteExecute sets, from Linux 6.3
is_forbidden = linux.libc.prctl(set_mdwe, 1, 0, 0, 0) == 0

def anonymous_code():  # some builds of libffi have a page of it
    return {line for line in open("/proc/self/maps") if "xp" in line and len(line.split()) == 5}

before = anonymous_code()
pack_memory()
print(len(anonymous_code() - before) if is_forbidden else 0)
""")
    assert printed == "0"


@pytest.mark.skipif(not HAS_HUGE_PAGES, reason="this host gives no huge pages")
@pytest.mark.parametrize(
    ("rule", "logged"),
    [
        (None, None),
        ((ERRNO(errno.ENOMEM), "mremap", Arg(3, EQ, 3)), "mremap: Cannot allocate memory"),
        ((KILL_PROCESS, "mremap", Arg(3, EQ, 3)), "no reason given"),
        ((ERRNO(0), "mprotect", Arg(2, EQ, 7)), "no reason given"),  # the copied code cannot run
    ],
    ids=["packed", "move-refused", "move-crashes", "protection-ignored"],
)
def test_a_zygote_that_fails_with_packing_is_started_without_it(caplog, rule, logged):
    def load_rule():
        rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        if rule:
            rules.add_rule(*rule)
        rules.load()

    with open_sandbox() as sandbox:
        sandbox.call(load_rule)
        _, _, zygote = sandbox.compile_first("")
        sandbox.call(sandbox.slot.self_test, "python")
        is_packed = bool(re.search(r"VmFlags:.* ex .* hg", Path(f"/proc/{zygote.pid}/smaps").read_text()))
    assert (is_packed, "Packing failed" in caplog.text) == (not rule, bool(rule))
    assert (logged or "") in caplog.text


@pytest.mark.skipif(not HAS_HUGE_PAGES, reason="this host gives no huge pages")
def test_no_refused_change_of_a_copys_protection_goes_unnoticed():
    printed = run("""
def pack_refusing(moment):
    calls = []

    def refuse_or_call(name, *args):
        if name == "mprotect" and sys._getframe(1).f_code.co_name == "_replace":
            calls.append(args)
            args = args[0] + (len(calls) == moment), *args[1:]  # the kernel refuses an odd address
        return linux.call(name, *args)

    packing.call = refuse_or_call
    try:
        pack_memory()
    except OSError:
        return 0
    return 2 if len(calls) < moment else 1

for moment in range(1, 200):
    if not os.fork():
        os._exit(pack_refusing(moment))
    if status := os.waitstatus_to_exitcode(os.wait()[1]):
        break
print(moment > 2, status)
""")
    assert printed == "True 2"  # every call was refused in turn, and packing raised each time


def test_a_zygote_whose_trial_child_fails_gives_up():
    printed = run("""
from inside import tuning, zygote
tuning.rehearse = lambda modules: ctypes.string_at(0)
try:
    zygote._pack_and_test([])
except SystemExit as failure:
    print(failure)
""")
    assert printed == "a trial run ended with status -11"
