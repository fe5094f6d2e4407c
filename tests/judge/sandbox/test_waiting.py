"""Time that a program spends waiting for the judge is never charged to it."""

import select
import signal
from dataclasses import replace

import psutil
import pytest

from judge.model.results import Verdict, verdict_of
from judge.sandbox import meter
from judge.sandbox.model import MIB
from judge.sandbox.zygote import Zygote
from tests.judge.sandbox.conftest import LIMITS, open_sandbox
from tests.support.server import wait_until

QUICK = replace(LIMITS, cpu_ms=200, output_bytes=16 * MIB)
UNTIL_SIGNALLED = """
import signal
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
data = b"x" * (30 << 20)
signal.sigwait([signal.SIGUSR1])
print("done")
"""


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_waiting_on_our_full_pipe_is_free(sandbox, monkeypatch, stream):
    """A busy server gets round to the watcher late, and always finds the program blocked."""
    program = sandbox.compile(f"import sys\nsys.{stream}.buffer.write(bytes(3 << 20))")
    readable = Zygote.readable

    def readable_late(zygote, within_ms):
        select.select([zygote.endings], [], [], meter.TICK_S)
        return readable(zygote, within_ms)

    monkeypatch.setattr(Zygote, "readable", readable_late)
    monkeypatch.setattr(meter, "_status", _settled(meter._status))
    assert verdict_of(sandbox.call(sandbox.slot.run, program, b"", QUICK), QUICK) is Verdict.AC


def _settled(status):
    def once_not_running(folder):
        while (found := status(folder)) and found.state == b"R":
            pass
        return found

    return once_not_running


@pytest.mark.parametrize("padding", [0, MIB], ids=["small-job", "job-larger-than-the-socket"])
def test_a_zygote_stopped_while_idle_is_resumed(missing, padding):
    with open_sandbox(missing) as sandbox:
        program, _, zygote = sandbox.compile_first(f"padding = {'x' * padding!r}\nprint('done')")
        zygote.suspend()
        wait_until(lambda: zygote.status() == psutil.STATUS_STOPPED)
        run = sandbox.start(sandbox.slot.run, program, b"", QUICK).result(timeout=20)
        assert (verdict_of(run, QUICK), run.stdout) == (Verdict.AC, b"done\n")


@pytest.mark.parametrize("victim", ["zygote", "child"])
def test_being_stopped_during_a_run_is_free(missing, victim):
    limits = replace(LIMITS, cpu_ms=1000)
    with open_sandbox(missing) as sandbox:
        program, _, zygote = sandbox.compile_first(UNTIL_SIGNALLED)
        running = sandbox.start(sandbox.slot.run, program, b"", limits)
        (child,) = wait_until(zygote.children)
        wait_until(lambda: child.memory_info().rss > 30 << 20)
        {"zygote": zygote, "child": child}[victim].suspend()
        child.send_signal(signal.SIGUSR1)
        run = running.result(timeout=20)
        assert (verdict_of(run, limits), run.stdout) == (Verdict.AC, b"done\n")


def test_a_zygote_that_cannot_be_resumed_is_replaced(missing, monkeypatch):
    with open_sandbox(missing) as sandbox:
        program, _, zygote = sandbox.compile_first("print('done')")
        monkeypatch.setattr(meter, "UNRESPONSIVE_S", 0.5)
        monkeypatch.setattr(Zygote, "resume", lambda _: None)
        zygote.suspend()
        assert sandbox.start(sandbox.slot.run, program, b"", QUICK).result(timeout=20).stdout == b"done\n"
        wait_until(lambda: not zygote.is_running() or zygote.status() == psutil.STATUS_ZOMBIE)
