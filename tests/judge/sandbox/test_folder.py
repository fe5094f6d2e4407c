"""A run's working folder: what works in it, its bounds, and that nothing passes through it."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from judge.sandbox.model import MIB, Folder, FolderLimits, Raised, Stop
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.judge.sandbox.test_containment import canary, refusal  # noqa: F401 (a fixture)
from tests.support.server import ROOT, wait_until

SMALL = FolderLimits(bytes=2 * MIB, files=20)
IMPORTS = "import ctypes, mmap, os, pathlib, shutil, tempfile, time\n"
LOOK = """
import os
s, shell = os.stat("."), os.stat("..")
print(os.listdir(), s.st_mode, s.st_nlink, s.st_size, s.st_mtime, s.st_atime, shell.st_mode, shell.st_nlink)
"""


@pytest.fixture(scope="module")
def small(missing):
    with open_sandbox(missing, folder=SMALL) as opened:
        yield opened


def test_it_is_empty_and_is_the_home_and_the_temporary_folder(sandbox):
    source = 'print(os.listdir(), *(os.path.samefile(".", os.environ[name]) for name in ("HOME", "TMPDIR")))'
    assert [sandbox.output(IMPORTS + source) for _ in range(2)] == ["[] True True"] * 2


def test_a_missing_file_is_missed_by_the_calls_that_do_nothing(sandbox):
    source = "pathlib.Path('new').touch(), os.utime('new'), shutil.copy2('new', 'copy')"
    assert sandbox.output(f"{IMPORTS}{source}\nprint(*sorted(os.listdir()))") == "copy new"
    assert sandbox.run("import os\nos.chmod('missing', 0o600)").raised == Raised("FileNotFoundError", 2)


def test_the_standard_library_works_in_it(sandbox):
    source = """
import fcntl, importlib, shelve, sqlite3, tarfile
for mode in "delete", "wal":
    with sqlite3.connect(f"{mode}.db") as db:
        db.executescript(f"pragma journal_mode={mode}; create table t(x); insert into t values (7)")
    print(sqlite3.connect(f"{mode}.db").execute("select x from t").fetchone()[0])
with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as unnamed:
    unnamed.write(b"x"), unnamed.truncate(9), os.fsync(unnamed), fcntl.flock(unnamed, fcntl.LOCK_EX)
    pathlib.Path(folder, "a/b").mkdir(parents=True)
    pathlib.Path(folder, "a/b/位置.txt").write_text("text")
    shutil.copytree(folder, "copy")
os.symlink("copy/a", "link"), os.link("wal.db", "hard"), pathlib.Path("hard").touch(), os.chmod("hard", 0o600)
shutil.unpack_archive(shutil.make_archive("all", "gztar", "link"), "out")
print(open(shutil.move("out/b/位置.txt", "moved")).read())
with shelve.open("shelf") as shelf:
    shelf["key"] = 1
pathlib.Path("made.py").write_text("VALUE = 5")
print(importlib.import_module("made").VALUE)
"""
    assert sandbox.output(IMPORTS + source).split() == ["7", "7", "text", "5"]


def test_a_source_that_looks_for_itself_lies_in_it(sandbox):
    source = """
import os, sys
open(os.path.join(os.path.dirname(__file__), "beside"), "w").close()
print(sorted(os.listdir()), open(sys.argv[0]).read() == open(__file__).read() != "")
"""
    assert sandbox.output(source) == "['beside', 'solution.py'] True"


def test_files_go_in_and_come_back(sandbox):
    files = Folder(
        {"in/a": b"1", "helper.py": b"N = 2", "out/": b""}, {"big": b"3"}, ["in/a", "out/b", "none"]
    )
    source = """
import helper
print(helper.N, file=open("in/a", "a"))
unclosed = open("out/b", "w")
unclosed.write(open("big").read())
"""
    run = sandbox.run(source, folder=files)
    assert (run.stderr, run.written, run.left_files) == (b"", {"in/a": b"12\n", "out/b": b"3"}, True)
    assert not sandbox.run("open('in/a', 'w')", folder=files).left_files


@pytest.mark.parametrize(
    "making",
    [
        "os.symlink(canary, 'a/b')",
        "os.rmdir('a'); os.symlink(os.path.dirname(canary), 'a')",
        "os.symlink('/proc/self/environ', 'a/b')",
        "os.mkdir('a/b')",
        "os.rmdir('a'); open('a', 'w')",
    ],
)
def test_only_a_regular_file_of_its_own_is_fetched(sandbox, canary, making):  # noqa: F811
    run = sandbox.run(
        f"import os\ncanary = {str(canary)!r}\n{making}", folder=Folder({"a/": b""}, {}, ["a/b", "a/canary"])
    )
    assert (run.exit_code, run.written) == (0, {})


def test_fetched_files_count_as_output(sandbox):
    source, limits = "for name in 'ab': open(name, 'w').truncate(600)", replace(LIMITS, output_bytes=1000)
    assert sandbox.run(source, limits=limits, folder=Folder(wanted=["a"])).stopped is None
    assert sandbox.run(source, limits=limits, folder=Folder(wanted=["a", "b"])).stopped is Stop.OUTPUT


@pytest.mark.parametrize(
    ("source", "stopped"),
    [
        ("open('a', 'wb').write(bytes(2 << 20))", None),
        ("for n in range(20): open(str(n), 'w')", None),
        ("for n in range(9): tempfile.TemporaryFile().write(bytes(1 << 20))", None),
        ("open('a', 'wb').write(bytes((2 << 20) + 1))", Stop.FOLDER),
        ("open('a', 'wb').truncate(1 << 40)", Stop.FOLDER),
        ("for n in range(21): os.mkdir(str(n))", Stop.FOLDER),
        ("with tempfile.TemporaryFile() as f: f.write(bytes(9 << 20))", Stop.FOLDER),
        ("for n in range(500): os.symlink('a', str(n))\ntime.sleep(9)", Stop.FOLDER),
        ("for n in range(3): open(str(n), 'w').truncate(1 << 20)\ntime.sleep(9)", Stop.FOLDER),
        (
            "fs = [tempfile.TemporaryFile() for _ in 'abc']\nfor f in fs: f.truncate(1 << 20)\ntime.sleep(9)",
            Stop.FOLDER,
        ),
        (
            "for n in range(9):\n"
            "    with tempfile.TemporaryFile() as f:\n"
            "        f.truncate(4096), ctypes.CDLL(None).mmap(None, 4096, 1, 1, f.fileno(), 0)\n"
            "time.sleep(9)",
            Stop.FOLDER,
        ),
    ],
)
def test_it_is_bounded(small, source, stopped):
    assert small.run(IMPORTS + source).stopped is stopped
    assert small.output("import os; print(os.listdir())") == "[]"


@pytest.mark.parametrize(
    "leaving",
    [
        "open('secret', 'w')",
        "for n in range(300): open('n' * 200 + str(n), 'w')\nfor name in os.listdir(): os.unlink(name)",
        "os.utime('.', (1, 1)), os.chmod('.', 0o711), os.setxattr('.', 'user.x', b'x')",
        "os.umask(0o777), os.mkdir('closed'), os.open('file', os.O_CREAT)",
        "for _ in range(900): os.mkdir('d'), os.chdir('d')",
        "os.listdir()",
    ],
)
def test_nothing_is_left_for_the_next_run(sandbox, leaving):
    before = sandbox.output(LOOK)
    assert not sandbox.run(f"import os\n{leaving}").raised
    assert sandbox.output(LOOK) == before


@pytest.mark.parametrize(
    "attempt",
    [
        "open('../beside', 'w')",
        "os.rmdir(os.getcwd())",
        "os.rename(os.getcwd(), '../moved')",
        "os.mkfifo('pipe')",
        "os.link(os.__file__, 'library')",
        "os.symlink(os.__file__, 'library'); open('library', 'a')",
        "os.statvfs('.')",
    ],
)
def test_nothing_else_can_be_made_or_learned(sandbox, attempt):
    assert refusal(sandbox, attempt)


def test_a_run_cannot_look_into_anothers_folder_by_a_path_that_it_had_before(sandbox, missing):
    path = sandbox.output("import os; print(os.getcwd())")
    holder = sandbox.compile("import os, time; os.symlink('secret', 'link'); time.sleep(60)")
    with open_sandbox(missing) as other:
        spy = other.compile(f"import os; print(os.readlink('{path}/link'))")
        running = sandbox.start(sandbox.slot.run, holder, b"", LIMITS)
        wait_until(lambda: [each for each in sandbox.slot._at_work if each.folder.is_touched()])
        seen = other.call(other.slot.run, spy, b"", LIMITS)
        sandbox.slot.cancelled = True
        running.exception()
        sandbox.slot.cancelled = False
    assert seen.raised == Raised("FileNotFoundError", 1)


def test_a_lock_is_seen_by_nobody(sandbox):
    source = """
import fcntl, os
first, second = open(os.__file__), open(os.__file__)
fcntl.flock(first, fcntl.LOCK_EX), fcntl.flock(second, fcntl.LOCK_EX | fcntl.LOCK_NB)
fcntl.lockf(first, fcntl.LOCK_EX)  # a real one would need a file that is open for writing
"""
    assert sandbox.run(source).exit_code == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give up capabilities")
@pytest.mark.parametrize("lacking", ["-sys_ptrace,-sys_admin", "-all"], ids=["docker", "no-privileges"])
def test_a_server_with_few_privileges_still_counts_and_removes_files(lacking):
    script = """
from tests.judge.sandbox.test_folder import *
with open_sandbox(["unshare"], folder=SMALL) as sandbox:
    held = "fs = [tempfile.TemporaryFile() for _ in 'abc']\\nfor f in fs: f.truncate(1 << 20)\\ntime.sleep(9)"
    assert sandbox.run(IMPORTS + held).stopped is Stop.FOLDER
    closed = "import os; os.mkdir('a', 0o300); os.write(os.open('a/b', os.O_CREAT | os.O_WRONLY, 0), b'x')"
    assert sandbox.run(closed, folder=Folder(wanted=["a/b"])).written == {"a/b": b"x"}
    root = sandbox.host.stage.root
assert not root.exists()
"""
    subprocess.run(
        ["setpriv", f"--bounding-set={lacking}", sys.executable, "-c", script], cwd=ROOT, check=True
    )
