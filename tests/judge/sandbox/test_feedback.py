"""A checker may create any file in its feedback folder, and gains nothing else by that."""

import pytest

from judge.sandbox.feedback import MAX_FILES
from judge.sandbox.model import MIB, Raised, Stop

WANTED = ["case/feedback/note", "case/feedback/unused"]


def check(sandbox, source):
    return sandbox.run(f"import os, pathlib, time\nfolder = 'case/feedback/'\n{source}", writable=WANTED)


def test_any_file_may_be_created_and_none_reaches_the_next_run(sandbox):
    source = """
print(os.listdir(folder))
os.makedirs(folder, exist_ok=True)
pathlib.Path(folder, "位置.txt").touch()
for mode in "xwa":
    with open(folder + "diffposition.txt", mode) as file:
        file.write(mode)
pathlib.Path(folder, "note").write_text(open(folder + "diffposition.txt").read())
"""
    for _ in range(2):
        run = check(sandbox, source)
        assert (run.stdout, run.stderr) == (b"[]\n", b"")
        assert run.written == dict(zip(WANTED, [b"wa", b""], strict=True))


def test_a_file_is_bounded(sandbox):
    run = check(sandbox, "open(folder + 'note', 'wb').write(bytes(8 << 20))")
    assert (run.raised, len(run.written[WANTED[0]])) == (Raised("OSError", 3), MIB)


@pytest.mark.parametrize(
    ("count", "then", "stopped"),
    [
        (MAX_FILES, "", None),
        (MAX_FILES + 1, "", Stop.OUTPUT),
        (500, "time.sleep(2); print('not stopped')", Stop.OUTPUT),
    ],
)
def test_the_number_of_files_is_bounded(sandbox, count, then, stopped):
    run = check(sandbox, f"for n in range({count}): open(folder + str(n), 'w').close()\n{then}")
    assert (run.stopped, run.stdout) == (stopped, b"")
    assert check(sandbox, "print(os.listdir(folder))").stdout == b"[]\n"


@pytest.mark.parametrize(
    "attempt",
    [
        "open('case/beside', 'w')",
        "open(folder + '../above', 'w')",
        "os.mkdir(folder + 'below')",
        "os.symlink('/etc/passwd', folder + 'note')",
        "os.mkfifo(folder + 'note')",
    ],
)
def test_nothing_else_may_be_created(sandbox, attempt):
    assert check(sandbox, attempt).raised == Raised("PermissionError", 3)


@pytest.mark.parametrize(
    "attempt", ["open(path + '/note', 'w')", "os.listdir(path)", "os.listdir(path + '/..')"]
)
def test_a_submission_cannot_use_a_checkers_folder(sandbox, attempt):
    path = check(sandbox, "print(os.path.realpath(folder))").stdout.strip()
    raised = sandbox.run(f"import os\npath = input()\n{attempt}", path).raised
    assert raised in (Raised("PermissionError", 3), Raised("FileNotFoundError", 3))
