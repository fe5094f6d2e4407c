"""The rehearsal and the unwatched start only save time: a run ends as it does without them."""

import sys
from dataclasses import replace

import pytest

from judge.model.results import verdict_of
from judge.sandbox import watch
from judge.sandbox.model import MIB
from judge.sandbox.runtimes import Runtime
from tests.judge.sandbox.conftest import LIMITS, open_sandbox

STATE = """
import numpy, os, sys
print(sorted(os.listdir()), sorted(globals()), numpy.geterr(), numpy.get_printoptions(), sys.exc_info())
for stream in sys.stdin, sys.stdout, sys.stderr:
    print(stream.name, stream.fileno(), stream.encoding, stream.line_buffering)
print(sys.stdin is sys.__stdin__, sys.stdout is sys.__stdout__, os.dup(0), repr(sys.stdin.read()))
"""


def test_a_rehearsal_that_breaks_off_leaves_programs_what_a_whole_one_does():
    def state(breakage):
        preloads, modules = (("numpy", "breakage"),), {"breakage": f"import builtins\n{breakage}"}
        with open_sandbox() as sandbox:
            sandbox.host.runtimes["python"] = Runtime(
                "python", sys.executable, preloads=preloads, modules=modules
            )
            return sandbox.output(STATE, b"1 2\n")

    whole = state("")
    assert whole.endswith("'1 2\\n'")
    assert state("del builtins.input") == whole


@pytest.mark.parametrize(
    ("source", "limits", "verdict"),
    [
        ("print(1)", {}, "AC"),
        ("import sys; print('a' * 200_000); print('b' * 200_000, file=sys.stderr)", {}, "AC"),
        ("print('a' * 2000)", {"output_bytes": 1000}, "OLE"),
        ("print(1); 1 / 0", {}, "RE"),
        ("hog = b'x' * (48 << 20)", {"memory_bytes": 32 * MIB}, "MLE"),
        ("import time\nwhile time.process_time() < 0.06: pass", {"cpu_ms": 20}, "TLE"),
    ],
)
def test_a_run_ends_alike_however_late_the_watching_begins(sandbox, monkeypatch, source, limits, verdict):
    limits, outputs = replace(LIMITS, **limits), set()
    for unwatched_ms in (0, watch.UNWATCHED_MS, 200):
        monkeypatch.setattr(watch, "UNWATCHED_MS", unwatched_ms)
        run = sandbox.run(source, limits=limits)
        assert verdict_of(run, limits) == verdict
        outputs.add((run.stdout, run.stderr))
    assert len(outputs) == 1
