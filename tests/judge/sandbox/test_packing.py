"""Packing replaces a live interpreter's memory, so each test has an interpreter of its own."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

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
pack_memory()
copies = [line for line in open("/proc/self/maps") if "xp" in line and len(line.split()) == 5]
print(len(copies) if is_forbidden else 0)
""")
    assert printed == "0"
