"""An operator's own Python: a real virtual environment, with small libraries that behave well and badly."""

import os
import signal
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from judge.languages.python import own_python
from judge.sandbox import branches
from judge.sandbox.checkup import check_host
from judge.sandbox.model import MIB, Cancelled, Folder, Limits
from judge.sandbox.module_names import names_in
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.support.server import ROOT, wait_until

IMPORTER = "import os\nimporter = os.getpid()\n"
LIBRARIES = {
    "heavy/__init__.py": "import time\nheld = b'x' * (80 << 20)\nwhile time.process_time() < 0.3: pass",
    "heavy/part.py": "",
    "light.py": "",
    "patching.py": "import math\nmath.pi = 3",
    "drawing.py": "import random\nown, seeded = random.Random(), random.Random(1)",
    "prying.py": """
import socket, subprocess
def is_refused(attempt):
    try:
        attempt()
    except OSError:
        return True
top = __file__.rpartition('/env/')[0]
attempts = [lambda: open(top + '/project/secret'), lambda: open(top + '/made', 'w'), socket.socket]
refused = [*map(is_refused, attempts), is_refused(lambda: subprocess.run(['/bin/true']))]
""",
    "threaded.py": """
import queue, threading
asked, told = queue.Queue(), queue.Queue()
threading.Thread(target=lambda: told.put(asked.get()), daemon=True).start()
def use():
    asked.put('works')
    return told.get()
""",
    "holding.py": "file = open(__file__)\nuse = lambda: file.read() and 'works'",
    "writing.py": "open('kept', 'w').write('works')\nuse = lambda: open('kept').read()",
    "reading.py": "word = input()\nuse = lambda: word",
    "printing.py": "print('wor', end='')\nuse = lambda: 'ks'",
    "forking.py": """
import time
try:
    if not os.fork():
        time.sleep(20)
        os._exit(0)
except PermissionError:
    use = lambda: 'works'
""",
    "crashing.py": "os.abort()",
    "broken.py": "raise KeyError",
    "hanging.py": "import time\ntime.sleep(20)",
    "hog.py": "held = b'x' * (300 << 20)\nimport time\ntime.sleep(0.2)",
}
PROJECT = {
    "edited/__init__.py": "word = 'edited'",
    "edited/data/hidden": "secret",
    "spaced/plain.py": "word = 'spaced'",
    "secret": "secret",
    "cases/secret/1.ans": "secret",
}
HOOK = """
import importlib.util, sys
class Finder:
    def find_spec(self, name, path=None, target=None):
        return importlib.util.spec_from_file_location(name, {!r}) if name == 'hooked' else None
sys.meta_path.append(Finder())
"""


def write(folder, files, start=""):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(start + text)


@pytest.fixture(scope="module")
def top():
    """The environment has a project of its own and this one installed in editable mode, in both ways."""
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        top.chmod(0o755)
        venv.create(top / "env", symlinks=True)
        write(site_in(top), LIBRARIES, IMPORTER)
        write(top / "project", PROJECT)
        write(top, {"elsewhere/hooked.py": "word = 'hooked'"})
        installs = {
            "editable.pth": f"{top}/project\n{ROOT}\nimport hook\n",
            "hook.py": HOOK.format(f"{top}/elsewhere/hooked.py"),
            "hooked-1.0.dist-info/direct_url.json": '{"dir_info": {"editable": true}}',
            "stored/database": "secret",
        }
        write(site_in(top), installs)
        yield top


def site_in(top):
    return next(top.glob("env/lib/*/site-packages"))


@contextmanager
def open_environment(top, missing=()):
    private = [ROOT / "problems", top / "project/edited/data", site_in(top) / "stored"]
    with open_sandbox(missing, private) as sandbox:
        sandbox.host.runtimes["python"] = own_python("python", str(top / "env/bin/python"))
        yield sandbox


@pytest.fixture(scope="module")
def own(top, missing):
    with open_environment(top, missing) as sandbox:
        yield sandbox


def importers(sandbox, *modules):
    """The processes that imported these modules, with None for the run itself."""
    source = f"import os, {', '.join(modules)}\nprint(os.getpid(), {'.importer, '.join(modules)}.importer)"
    run, *others = sandbox.output(source).split()
    return [None if each == run else each for each in others]


def test_a_library_is_loaded_once_and_costs_a_run_nothing(own):
    run = own.run("from heavy import part", limits=Limits(200, 32 * MIB, MIB))
    assert (run.exit_code, run.stopped) == (0, None)
    assert run.memory_bytes < 32 * MIB
    heavy, part = importers(own, "heavy", "heavy.part")
    assert None not in (heavy, part)
    assert importers(own, "light", "heavy")[1] == heavy
    assert own.verdict("import heavy\nheld = b'y' * (64 << 20)", Limits(5000, 32 * MIB, MIB)) == "MLE"


def test_a_program_sees_nothing_of_what_another_imported(own):
    assert own.output("import light, patching, math\nprint(math.pi)") == "3"
    source = "import light, math, sys\n# import patching\nprint(math.pi > 3, 'patching' in sys.modules)"
    assert own.output(source) == "True False"


def test_a_librarys_own_generator_is_seeded_anew_unless_it_chose_a_seed(own):
    source = "import drawing\nprint(drawing.own.random(), drawing.seeded.random())"
    first, second = (own.output(source).split() for _ in range(2))
    assert first[0] != second[0]
    assert first[1] == second[1]


@pytest.mark.parametrize("library", ["threaded", "holding", "writing", "reading", "printing"])
def test_a_library_that_cannot_be_forked_is_imported_by_each_run(own, library):
    source = f"import {library}, light, os\nprint({library}.use())\nassert light.importer != os.getpid()"
    assert [own.output(source, b"works\n") for _ in range(2)] == ["works"] * 2


def test_a_process_that_a_library_started_does_not_stay(top, missing, monkeypatch):
    monkeypatch.setattr(branches, "_EXIT_TIMEOUT_MS", 200)
    with open_environment(top, missing) as sandbox:
        assert sandbox.output("import forking\nprint(forking.use())") == "works"
    python = str(top / "env/bin/python")
    wait_until(lambda: not [each for each in zygotes(python) if each.ppid() == 1])


def zygotes(python):
    return [each for each in psutil.process_iter(["cmdline"]) if (each.info["cmdline"] or [0])[0] == python]


@pytest.mark.parametrize(
    ("library", "verdict"), [("crashing", "RE"), ("broken", "RE"), ("hanging", "TLE"), ("hog", "MLE")]
)
def test_a_library_that_fails_or_passes_a_bound_is_the_programs_own_matter(
    own, monkeypatch, library, verdict
):
    monkeypatch.setattr(branches, "SLEEP_MS", 400)
    monkeypatch.setattr(branches, "MEMORY_BYTES", 150 * MIB)
    before = importers(own, "light")
    assert own.verdict(f"import light, {library}", Limits(400, 100 * MIB, MIB)) == verdict
    assert importers(own, "light") == before


def test_preloading_is_confined(own, top):
    assert importers(own, "prying") != [None]
    assert own.output("import prying\nprint(*prying.refused)") == "True True True True"
    assert not (top / "made").exists()


def test_a_run_reads_a_few_files_about_itself_and_no_more_of_proc(own):
    source = """
import light, os
def read(path):
    try:
        return bool(open(path).read())
    except OSError:
        return False
print(*map(read, ['/proc/self/maps', '/proc/self/cmdline', '/proc/self/status', '/proc/meminfo']), end=' ')
print(read(f'/proc/{os.getppid()}/cmdline'))
os.mkdir('a'), open('b', 'w').close(), os.rename('b', 'a/b')
import ctypes
assert ctypes.CDLL(None).syscall(444, None, 0, 1) < 0
"""
    assert own.output(source) == "True True False False False"


def test_an_editable_install_shows_its_modules_and_nothing_private(own, top):
    source = "import edited, hooked, spaced.plain\nprint(edited.word, hooked.word, spaced.plain.word)"
    assert own.output(source) == "edited hooked spaced"
    secrets = [top / "project" / name for name, text in PROJECT.items() if text == "secret"]
    secrets += [site_in(top) / "stored/database", ROOT / "judge/grading.py", ROOT / "pyproject.toml"]
    secrets += [next(ROOT.glob("problems/*/submissions/accepted/*.py"))]
    assert all(path.is_file() for path in secrets)
    paths = [repr(str(path)) for path in secrets] + ["edited.__path__[0] + '/data/hidden'"]
    for path in paths:
        raised = own.run(f"import edited\nopen({path})").raised
        assert raised.type in ("PermissionError", "FileNotFoundError"), path


def test_a_programs_own_file_hides_a_library(own):
    program = replace(
        own.compile("import light\nprint(light.word)"), folder=Folder({"light.py": b"word = 1"})
    )
    assert own.call(own.slot.run, program, b"", LIMITS).stdout == b"1\n"


def test_branches_are_bounded_replaced_when_killed_and_let_go_when_idle(top, monkeypatch):
    monkeypatch.setattr(branches, "MOST_BRANCHES", 2)
    others = set(psutil.Process().children(recursive=True))

    def processes():
        ours = set(psutil.Process().children(recursive=True)) - others
        return sorted((each for each in ours if each.status() != "zombie"), key=lambda each: each.pid)

    with open_environment(top) as sandbox:
        importers(sandbox, "light"), importers(sandbox, "patching")
        full = len(processes())
        importers(sandbox, "drawing"), importers(sandbox, "prying")
        wait_until(lambda: len(processes()) == full)
        processes()[-1].send_signal(signal.SIGKILL)
        assert importers(sandbox, "prying") != [None]
        sandbox.call(sandbox.slot.close_idle, 0)
        wait_until(lambda: len(processes()) <= 2)


def test_waiting_for_a_library_can_be_cancelled(top):
    with open_environment(top) as sandbox:
        importers(sandbox, "light")
        count = len(zygotes(python := str(top / "env/bin/python")))
        running = sandbox.start(sandbox.slot.run, sandbox.compile("import hanging"), b"", LIMITS)
        wait_until(lambda: len(zygotes(python)) > count)
        sandbox.slot.cancelled = True
        with pytest.raises(Cancelled):
            running.result(5)


def test_a_package_that_is_installed_or_upgraded_meanwhile_is_used(top):
    with open_environment(top) as sandbox:
        for version in (1, 22):
            write(site_in(top), {"late.py": f"version = {version}", f"late-{version}.dist-info/RECORD": ""})
            os.utime(site_in(top), (version, version))  # so that the installation seems to be over
            assert "late" in sandbox.host.importable(["python"])["python"]
            assert sandbox.output(f"import late\nassert late.version == {version}") == ""


def test_a_broken_numpy_fails_only_the_programs_that_import_it(tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    write(site_in(tmp_path), {"numpy.py": "raise ImportError", "light.py": ""}, IMPORTER)
    with open_environment(tmp_path) as sandbox:
        assert importers(sandbox, "light") != [None]
        assert sandbox.run("import numpy").raised.type == "ImportError"


def test_the_checkup_says_what_an_environment_has(top):
    python = top / "env/bin/python"
    runtimes = [own_python("python", sys.executable), own_python("mine", str(python))]
    checks = {each.subject: each for each in check_host(runtimes, [])}
    assert checks["language mine"].works
    assert f"installed in {top}/env" in checks["language mine"].detail
    assert "hooked" in checks["language mine"].detail
    assert "compileall" in checks["bytecode of mine"].detail
    subprocess.run([python, "-m", "compileall", "-qq", site_in(top)], check=True)
    assert "bytecode of mine" not in {each.subject for each in check_host(runtimes, [])}


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import os, a.b as c, d\nc.e.f, d.g, x.h", ["a.b", "d", "a.b:e.f", "d:g"]),
        ("from a import (b,\n  c as d)\nfrom e import *", ["a.b", "a.c", "e.*"]),
        ("exec('import a\\nimport b')\nfrom . import c\n  # import d", ["a", "b"]),
        ("import pandas\nframe.plot()", ["pandas", "matplotlib.pyplot"]),
    ],
)
def test_the_names_that_a_source_may_load(source, names):
    assert names_in(source) == names
