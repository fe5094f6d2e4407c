"""A submission and an interactor, joined by pipes."""

import signal
from dataclasses import replace

import pytest

from judge.model.results import verdict_of
from judge.sandbox.model import Cancelled, Folder
from tests.judge.languages.conftest import go
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.support.server import wait_until

QUICK = replace(LIMITS, cpu_ms=200)
PATIENT = replace(LIMITS, cpu_ms=60_000)

ASKS = {
    "python": "for n in range(2000):\n    print(n, flush=True)\n    assert int(input()) == 2 * n\nexit(42)",
    "c": """#include <stdio.h>
int main() {
    for (int n = 0, twice; n < 2000; n++) {
        printf("%d\\n", n), fflush(stdout);
        if (scanf("%d", &twice) != 1 || twice != 2 * n) return 1;
    }
    return 42;
}""",
}
DOUBLES = {
    "python": "import sys\nfor line in sys.stdin: print(2 * int(line), flush=True)",
    "c": """#include <stdio.h>
int main() { for (int n; scanf("%d", &n) == 1; fflush(stdout)) printf("%d\\n", 2 * n); }""",
    "java": """public class Main { public static void main(String[] args) {
    for (var in = new java.util.Scanner(System.in); in.hasNextInt(); System.out.flush())
        System.out.println(2 * in.nextInt());
} }""",
    "javascript": 'require("readline").createInterface(process.stdin).on("line", n => console.log(2 * n))',
    "go": go("for n := 0; ; fmt.Println(2 * n) { if _, err := fmt.Scan(&n); err != nil { return } }"),
}
DOUBLES["pypy"] = DOUBLES["python"]
FORGETS = {
    "python": "import sys\nfor line in sys.stdin: print(2 * int(line))",
    "c": DOUBLES["c"].replace("fflush(stdout)", ""),
    "java": DOUBLES["java"]
    .replace("System.out.flush()", "")
    .replace("System.out", "new java.io.PrintWriter(System.out)"),
}


def interact(
    sandbox, submission, interactor, limits=LIMITS, languages=("python", "python"), folder=None, **options
):
    ours, theirs = map(sandbox.compile, (submission, interactor), languages)
    theirs = replace(theirs, folder=folder or Folder())
    return sandbox.call(sandbox.slot.interact, ours, limits, theirs, LIMITS, **options)


@pytest.mark.parametrize("asking", ASKS)
@pytest.mark.parametrize("answering", DOUBLES)
def test_any_two_languages_can_talk(sandbox, answering, asking):
    ended = interact(sandbox, DOUBLES[answering], ASKS[asking], languages=(answering, asking))
    assert (ended.submission.exit_code, ended.interactor.exit_code) == (0, 42), ended
    assert (ended.interactor_ended_first, ended.deadlocked) == (True, False)


@pytest.mark.parametrize("language", FORGETS)
def test_a_forgotten_flush_is_noticed(sandbox, language):
    ended = interact(sandbox, FORGETS[language], ASKS["python"], PATIENT, (language, "python"))
    assert (ended.deadlocked, verdict_of(ended.submission, PATIENT)) == (True, "TLE")


def test_a_crash_comes_before_the_end_of_input_that_it_causes(sandbox):
    for _ in range(10):
        ended = interact(sandbox, "exit(3)", "import sys; sys.stdin.read()")
        assert (ended.submission.exit_code, ended.interactor_ended_first) == (3, False)


@pytest.mark.parametrize("delay", ["time.sleep(0.5)", "while time.process_time() < 0.4: pass"])
def test_waiting_for_the_interactor_is_free(sandbox, delay):
    ended = interact(sandbox, "input()", f"import time\n{delay}\nprint()", QUICK)
    assert (verdict_of(ended.submission, QUICK), ended.deadlocked) == ("AC", False)


@pytest.mark.parametrize(
    ("submission", "interactor", "verdict"),
    [
        ("import time; time.sleep(30)", "input()", "TLE"),
        ("while True: pass", "input()", "TLE"),
        ("print('x' * 999_999)", "print('x' * 999_999)", "TLE"),  # both wait to write
        ("while True: print('x' * 99_999)", "import sys\nwhile sys.stdin.buffer.read(99_999): pass", "OLE"),
        ("import os; os.close(1); input()", "import sys; sys.stdin.read(); print()", "AC"),
        ("print(open('/dev/stdin').readline())", "print(1, flush=True); input()", "AC"),
    ],
)
def test_the_submission_keeps_its_own_limits(sandbox, submission, interactor, verdict):
    limits = LIMITS if verdict == "OLE" else QUICK
    ended = interact(sandbox, submission, interactor, limits)
    assert (verdict_of(ended.submission, limits), ended.deadlocked) == (verdict, False)


def test_writing_to_a_side_that_has_ended_is_harmless(sandbox):
    ended = interact(sandbox, "pass", "import sys; sys.stdin.read(); print('x' * 999_999)")
    assert ended.interactor.exit_code == 0


def test_a_rejected_submission_is_not_waited_for(sandbox):
    ended = interact(sandbox, "while True: pass", "exit(43)", PATIENT, accepts=lambda code: code == 42)
    assert (ended.submission.exit_code, ended.submission.stopped) == (-signal.SIGKILL, None)
    assert ended.interactor_ended_first


def test_an_interactor_is_not_waited_for_once_the_submission_has_failed(sandbox):
    ended = interact(sandbox, "exit(3)", "while True: pass")
    assert (ended.interactor.exit_code, ended.interactor.stopped) == (-signal.SIGKILL, None)


def test_only_the_interactor_has_the_files(sandbox):
    files = {"args": ["secret"], "folder": Folder({"notes/": b""}, {"secret": b"7"}, ["notes/note"])}
    interactor = "import sys; open('notes/note', 'w').write(open(sys.argv[1]).read() + input())"
    ended = interact(sandbox, "import os; print(os.listdir())", interactor, **files)
    assert ended.interactor.written == {"notes/note": b"7[]"}


def test_cancelling_ends_both(missing):
    with open_sandbox(missing) as sandbox:
        program, _, zygote = sandbox.compile_first("while True: pass")
        running = sandbox.start(sandbox.slot.interact, program, PATIENT, program, PATIENT)
        wait_until(zygote.children)
        sandbox.slot.cancelled = True
        with pytest.raises(Cancelled):
            running.result(timeout=30)
        sandbox.slot.cancelled = False
        assert sandbox.output("print('next')") == "next"
