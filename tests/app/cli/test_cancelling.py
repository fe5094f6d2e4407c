"""A slow program's verdict comes early, and Ctrl+C skips its other cases."""

import os
import pty
import signal
import subprocess
from contextlib import contextmanager

import pytest

from tests.judge.packages.building import HEADER, as_folder, case, zipped
from tests.support.server import COMMAND, Server, environment

# Passes the sample, raises on the first hidden case, and takes far longer than the test on the others.
SLOW = "import time\nn = int(input())\nassert n != 1\ntime.sleep(50 * (n > 1))\nprint(n)\n"
PACKAGE = {
    "problem.yaml": HEADER + "limits: {time_limit: 20}\n",
    "statement/problem.en.md": "Print the number.",
    **case("sample/0", "0\n", "0\n"),
    **{path: text for n in (1, 2, 3) for path, text in case(f"secret/{n}", f"{n}\n", f"{n}\n").items()},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        running.admin.put("/admin/problems/echo/package", content=zipped(PACKAGE)).raise_for_status()
        yield running


@pytest.fixture
def learner(server):
    return server.register()


@pytest.fixture
def start(server, learner, tmp_path):
    """Starts the command as a learner, and kills it at the end of the block."""
    as_folder(PACKAGE, tmp_path / "echo")
    as_folder({"slow.py": SLOW, "asleep.py": SLOW.replace("assert n != 1", "n *= 2")}, tmp_path)
    token = learner.headers["Authorization"].removeprefix("Bearer ")
    settings = environment(url=server.url, token=token, data_dir=tmp_path / "data")

    @contextmanager
    def start(*args, stdout=subprocess.PIPE):
        with subprocess.Popen(
            [COMMAND, *args],
            env=settings | {"LC_ALL": "C.UTF-8", "TERM": "xterm"},
            cwd=tmp_path,
            stdout=stdout,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def read_through(lines, text):
    seen = ""
    for line in lines:
        seen += line
        if text in line:
            return seen
    raise AssertionError(f"{text!r} never came in {seen!r}")


@pytest.mark.parametrize("command", ["submit", "judge"])
def test_the_first_failure_shows_early_and_ctrl_c_prints_the_result_so_far(start, learner, command):
    with start(command, "echo", "slow.py") as process:
        early = read_through(process.stdout, "Ctrl+C skips them")
        assert "RE on secret/1, the first case that fails\nThe program crashed, raised an exception" in early
        process.send_signal(signal.SIGINT)
        assert "1 of 4 cases passed\nCases skipped: 2\n" in (rest := process.stdout.read())
        assert process.wait() == 1
    if command == "submit":
        assert learner.get("/submissions").json()["items"][0]["verdict"] == "RE"
        assert "secret/1 RE - - AssertionError at line 3" in " ".join(early.split())
        assert "time ≤ " in rest


def test_on_a_terminal_the_first_failure_stays_until_the_result_replaces_it(start):
    ours, theirs = pty.openpty()
    with (
        open(ours) as screen,
        start("judge", "echo", "slow.py", "asleep.py", "--lang", "zh", stdout=theirs) as process,
    ):
        os.close(theirs)
        read_through(screen, "抛出了异常")
        process.send_signal(signal.SIGINT)
        assert "\x1b[2K" in read_through(screen, "通过 1 / 4")  # the notice's lines are erased
        read_through(screen, "被取消了")
        assert process.wait() == 1


def test_ctrl_c_before_any_failure_is_never_accepted(start):
    with start("submit", "echo", "asleep.py") as process:
        read_through(process.stdout, "sample/0")
        process.send_signal(signal.SIGINT)
        assert "SK score 0, 1 of 4 cases passed" in process.stdout.read()
        assert process.wait() == 1
