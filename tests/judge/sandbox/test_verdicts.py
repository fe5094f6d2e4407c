from dataclasses import replace

import pytest

from judge.model.results import Verdict, verdict_of
from judge.sandbox.model import KEPT_STDERR_BYTES, MIB, CompileError, Raised
from judge.scheduling.scheduler import Scheduler, on_slot
from tests.judge.sandbox.conftest import LIMITS

SMALL = replace(LIMITS, memory_bytes=64 * MIB)
QUICK = replace(LIMITS, cpu_ms=200)

IGNORE_SIGNALS = "import signal\nsignal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())\n"
MAIN_THREAD_LEAVES = """
import ctypes, threading, time
def hog():
    time.sleep(0.05)
    data = b"x" * (100 << 20)
    time.sleep(30)
threading.Thread(target=hog).start()
ctypes.CDLL(None).pthread_exit(0)
"""
PAGE_TABLES = """
import ctypes, time
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p
for gigabyte in range(1024, 16_000):
    ctypes.string_at(libc.mmap(ctypes.c_void_p(gigabyte << 30), 4096, 1, 0x22, -1, 0), 1)
time.sleep(30)
"""
HASHING_THREADS = """
import hashlib, threading, time
def work():
    while time.thread_time() < 0.1:
        hashlib.sha256(bytes(1 << 16))
for _ in range(4):
    threading.Thread(target=work).start()
"""
MANY_THREADS = """
import threading, time
threading.stack_size(1 << 16)
for _ in range({count}):
    threading.Thread(target=time.sleep, args=(0.5,)).start()
"""
TERMINAL_STOPS = """
import signal, time
signal.signal(signal.SIGCONT, lambda *_: exit(1))
for stop in signal.SIGTSTP, signal.SIGTTIN, signal.SIGTTOU:
    signal.raise_signal(stop)
time.sleep(30)
"""
RECURSION = """
import functools, sys
sys.setrecursionlimit(10**8)
@functools.lru_cache(None)
def f(n):
    return n and f(n - 1) + 1
"""
IN_A_THREAD = "import concurrent.futures\nconcurrent.futures.ThreadPoolExecutor().submit(f, {depth}).result()"

ROWS = {
    "one_allocation": ("data = b'x' * (400 << 20)", LIMITS, "MLE"),
    "a_list": ("data = [0] * (20 << 20)", SMALL, "MLE"),
    "gradual_growth": ("data = [str(n) * 9 for n in range(3_000_000)]", SMALL, "MLE"),
    "freed_again": ("len(b'x' * (70 << 20))", SMALL, "MLE"),
    "memory_error": ("data = bytearray(1 << 50)", SMALL, "MLE"),
    "numpy_memory_error": ("import numpy\nnumpy.ones(1 << 45)", SMALL, "MLE"),
    "hog_after_the_main_thread_left": (MAIN_THREAD_LEAVES, SMALL, "MLE"),
    "hog_that_then_spins": ("data = b'x' * (100 << 20)\nwhile True: pass", SMALL, "MLE"),
    "page_tables": (PAGE_TABLES, SMALL, "MLE"),
    "untouched_pages": ("import numpy\nnumpy.zeros(1 << 27)[0] = 1", SMALL, "AC"),
    "just_under_the_memory_limit": ("data = b'x' * (48 << 20)", SMALL, "AC"),
    "numpy_is_not_charged": ("import numpy\ndata = b'x' * (48 << 20)", SMALL, "AC"),
    "endless_loop": ("while True: pass", QUICK, "TLE"),
    "sleeping": ("import time\ntime.sleep(30)", QUICK, "TLE"),
    "deadlock": (
        "import _thread\nlock = _thread.allocate_lock()\nlock.acquire()\nlock.acquire()",
        QUICK,
        "TLE",
    ),
    "spinning_with_signals_blocked": (IGNORE_SIGNALS + "while True: pass", QUICK, "TLE"),
    "stopping_itself": ("import signal\nsignal.raise_signal(signal.SIGSTOP)", QUICK, "RE"),
    "stopping_itself_as_a_terminal_would": (TERMINAL_STOPS, QUICK, "TLE"),
    "sleeping_between_writes": ("import os, time\nwhile os.write(2, b'x'): time.sleep(0.002)", QUICK, "TLE"),
    "deep_recursion": (RECURSION + "f(50_000)", LIMITS, "AC"),
    "deep_recursion_in_a_thread": (RECURSION + IN_A_THREAD.format(depth=50_000), LIMITS, "AC"),
    "deep_recursion_on_a_chosen_stack": (
        RECURSION + "import threading\nthreading.stack_size(1 << 28)\n" + IN_A_THREAD.format(depth=50_000),
        LIMITS,
        "AC",
    ),
    "endless_recursion": (RECURSION + "f(10**6)", SMALL, "MLE"),
    "endless_recursion_in_a_thread": (RECURSION + IN_A_THREAD.format(depth=10**6), SMALL, "MLE"),
    "threads_with_the_default_stack": (MANY_THREADS.format(count=250).replace("1 << 16", "0"), SMALL, "AC"),
    "a_long_integer_printed": ("print(10**5000)", LIMITS, "AC"),
    "a_long_integer_read": ("assert int('9' * 5000) == 10**5000 - 1", LIMITS, "AC"),
    "a_long_integer_in_the_source": (f"assert {'9' * 5000} == 10**5000 - 1", LIMITS, "AC"),
    "spinning_with_streams_closed": ("import os\nos.closerange(0, 200)\nwhile True: pass", QUICK, "TLE"),
    "time_of_all_threads": (HASHING_THREADS, QUICK, "TLE"),
    "spinning_at_exit": ("import atexit\n@atexit.register\ndef spin():\n    while True: pass", QUICK, "TLE"),
    "short_sleep": ("import time\ntime.sleep(0.05)", LIMITS, "AC"),
    "output_flood": ("for _ in range(10**5): print('x' * 9999)", LIMITS, "OLE"),
    "one_byte_too_many": (f"print('x' * {LIMITS.output_bytes})", LIMITS, "OLE"),
    "exactly_the_output_limit": (f"print('x' * {LIMITS.output_bytes - 1})", LIMITS, "AC"),
    "exit_code_of_a_kill": ("import sys\nsys.exit(137)", LIMITS, "RE"),
    "segmentation_fault": ("import ctypes\nctypes.string_at(0)", LIMITS, "RE"),
    "kills_itself": ("import os\nos.kill(os.getpid(), 9)", LIMITS, "RE"),
    "raises_the_cpu_limit_signal": ("import signal\nsignal.raise_signal(signal.SIGXCPU)", LIMITS, "RE"),
    "many_threads": (MANY_THREADS.format(count=100), LIMITS, "AC"),
    "too_many_threads": (MANY_THREADS.format(count=600), LIMITS, "RE"),
}


@pytest.mark.parametrize("name", ROWS)
def test_verdict(sandbox, name):
    source, limits, expected = ROWS[name]
    assert sandbox.verdict(source, limits) == expected


def test_a_threads_stack_follows_a_large_memory_limit(sandbox):
    source = """
import ctypes, threading
def reach():
    libc, attributes, size = ctypes.CDLL(None), ctypes.create_string_buffer(128), ctypes.c_size_t()
    libc.pthread_getattr_np(ctypes.c_ulong(threading.get_ident()), attributes)
    libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
    print(size.value)
threading.Thread(target=reach).start()
"""
    assert int(sandbox.run(source, limits=replace(LIMITS, memory_bytes=700 * MIB)).stdout) >= 700 * MIB


def test_a_flood_is_not_kept(sandbox):
    run = sandbox.run("import os\nfor _ in range(500): os.write(1, bytes(1 << 20))")
    assert LIMITS.output_bytes < len(run.stdout) < LIMITS.output_bytes + 2 * MIB


def test_a_noisy_stderr_is_cut_short_and_is_no_failure(sandbox):
    run = sandbox.run("import sys\nsys.stderr.write('x' * (30 << 20))\nprint('done')")
    assert (verdict_of(run, LIMITS), run.stdout, len(run.stderr)) == (
        Verdict.AC,
        b"done\n",
        KEPT_STDERR_BYTES,
    )


def test_a_traceback_survives_a_noisy_stderr(sandbox):
    run = sandbox.run("import sys\nfor n in range(9000): print('line', n, file=sys.stderr)\n1 / 0")
    assert run.stderr.startswith(b"line 0\n")
    assert run.stderr.endswith(b"ZeroDivisionError: division by zero\n")


def test_large_inputs_and_sources_arrive_whole(sandbox):
    table = ",".join(map(str, range(10**6, 10**6 + 30_000)))
    source = f"import sys\nprint(len(sys.stdin.buffer.read()), sum([{table}]))"
    assert sandbox.output(source, bytes(20 * MIB)) == f"{20 * MIB} {sum(range(10**6, 10**6 + 30_000))}"


@pytest.mark.parametrize(
    ("source", "raised"),
    [
        ("x = 1\nint('a')", Raised("ValueError", 2)),
        ("import json\n\njson.loads('{')", Raised("ValueError", 3)),
        ("def f():\n    {}[0]\nf()", Raised("KeyError", 2)),
        ("x = 1\r\n\r\nx.y", Raised("AttributeError", 3)),
        ("exit(1)", None),
    ],
)
def test_an_exception_is_named_and_placed(sandbox, source, raised):
    assert sandbox.run(source).raised == raised


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print(1\n", "SyntaxError"),
        ("x = 1\n  y = 2", "line 2"),
        ("print 'a'", "print"),
        ("x = 1\0", "null"),
        ("(" * 5000 + ")" * 5000, "nested"),
        ("x = " + "-" * 100_000 + "1", "Error"),
    ],
    ids=range(6),
)
def test_a_source_that_does_not_compile(sandbox, source, message):
    with pytest.raises(CompileError, match=message):
        sandbox.compile(source)


def test_a_very_deep_expression_compiles_or_is_refused_in_words(sandbox):
    """Which of the two depends on the version of Python."""
    try:
        outcome = sandbox.run("x = " + "a." * 100_000 + "b").raised.type
    except CompileError as error:
        outcome = str(error).partition(":")[0]
    assert outcome in ("NameError", "RecursionError")


@pytest.mark.matrix
def test_thirty_copies_at_once_get_equal_verdicts(scheduler):
    """On thirty slots, so that each waits for a processor far longer than its limit."""
    limits = replace(LIMITS, cpu_ms=200)
    source = "import time\nwhile time.process_time() < 0.1: pass"
    crowd = Scheduler(scheduler.host, 30)
    try:
        program = crowd.run(on_slot(lambda slot: slot.compile("python", source)))
        runs = [crowd.start(on_slot(lambda slot: slot.run(program, b"", limits))) for _ in range(30)]
        assert [verdict_of(run.result(), limits) for run in runs] == [Verdict.AC] * 30
    finally:
        crowd.close()
