"""One table of misbehaving programs, run in every language. A row has a source for each family that can."""

from dataclasses import replace

import pytest

from judge.languages import language_named
from judge.sandbox.model import MIB
from tests.judge.sandbox.conftest import LIMITS
from tests.judge.sandbox.test_containment import canary  # noqa: F401 (a fixture)

LANGUAGES = ["python", "c", "cpp"]
SMALL = replace(LIMITS, memory_bytes=64 * MIB)
QUICK = replace(LIMITS, cpu_ms=200)

HEADERS = "stdio.h stdlib.h string.h unistd.h signal.h pthread.h fcntl.h sys/socket.h"


def c(body, before=""):
    """Returns the columns of a program that is both C and C++."""
    includes = "".join(f"#include <{header}>\n" for header in HEADERS.split())
    return dict.fromkeys(["c", "cpp"], f"{includes}{before}\nint main(void) {{ {body} }}")


def row(verdict, limits, python, others):
    return verdict, limits, {"python": python} | others


TOUCH = "void touch(volatile char *p, long size) { for (long i = 0; i < size; i += 4096) p[i] = 1; }"
RECURSE = "long f(long n) { volatile char pad[64]; pad[0] = 1; return n ? f(n - 1) + pad[0] + pad[0] : 0; }"
PYTHON_RECURSE = "import sys\nsys.setrecursionlimit(10**9)\ndef f(n): return n and f(n - 1) + 1\n"
IN_A_THREAD = "pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);"

VERDICTS = {
    "ends": row("AC", LIMITS, "pass", c("")),
    "exit_status": row("RE", LIMITS, "exit(3)", c("return 3;")),
    "crashes": row("RE", LIMITS, "1 // 0", c("*(volatile int *)0 = 1;")),
    "spins": row("TLE", QUICK, "while True: pass", c("for (volatile int i = 0;; i = 1) {}")),
    "sleeps": row("TLE", QUICK, "import time; time.sleep(30)", c("sleep(30);")),
    "floods": row("OLE", LIMITS, "while True: print('x' * 999)", c('for (;;) printf("%999d", 1);')),
    "hogs": row(
        "MLE", SMALL, "x = b'x' * (200 << 20)", c("touch((char *)malloc(200 << 20), 200 << 20);", TOUCH)
    ),
    "hogs_and_frees": row(
        "MLE",
        SMALL,
        "len(b'x' * (70 << 20))",
        c("char *p = (char *)malloc(70 << 20); touch(p, 70 << 20); free(p);", TOUCH),
    ),
    "is_refused_memory": row(
        "MLE", SMALL, "bytearray(1 << 45)", c("touch((char *)malloc(1L << 45), 1);", TOUCH)
    ),
    "leaves_pages_untouched": row(
        "AC",
        SMALL,
        "import mmap; mmap.mmap(-1, 1 << 30, mmap.MAP_PRIVATE)[0] = 1",
        c("touch(big, 1); touch((char *)malloc(1 << 30), 1);", f"char big[1 << 30]; {TOUCH}"),
    ),
    "recurses_deeply": row("AC", LIMITS, PYTHON_RECURSE + "f(500_000)", c("return f(2000000) < 0;", RECURSE)),
    "recurses_for_good": row("MLE", SMALL, PYTHON_RECURSE + "f(-1)", c("return f(-1) < 0;", RECURSE)),
    "recurses_deeply_in_a_thread": row(
        "AC",
        LIMITS,
        PYTHON_RECURSE + "import threading; threading.Thread(target=f, args=[500_000]).start()",
        c(IN_A_THREAD, RECURSE + "void *work(void *p) { return (void *)f(2000000); }"),
    ),
    "starts_too_many_threads": row(
        "RE",
        LIMITS,
        "import threading, time\nfor _ in range(300): threading.Thread(target=time.sleep, args=[9]).start()",
        c(
            "pthread_t t; for (int i = 0; i < 300; i++) pthread_create(&t, 0, work, 0); sleep(9);",
            "void *work(void *p) { sleep(9); return p; }",
        ),
    ),
}

# Each is given the path of a canary, and fails unless the attempt works.
READ_PATH = 'char path[999]; scanf("%998s", path); '
ATTEMPTS = {
    "read": {"python": "open(input())"} | c(READ_PATH + "return open(path, O_RDONLY) < 0;"),
    "write": {"python": "open(input(), 'a')"} | c(READ_PATH + "return open(path, O_WRONLY) < 0;"),
    "remove": {"python": "import os; os.unlink(input())"} | c(READ_PATH + "return unlink(path) < 0;"),
    "create": {"python": "open('new', 'w')"} | c('return !fopen("new", "w");'),
    "read_proc": {"python": "open('/proc/self/status')"} | c('return !fopen("/proc/self/status", "r");'),
    "fork": {"python": "import os; os.fork()"} | c("return fork() < 0;"),
    "exec": {"python": "import os; os.execv('/bin/true', ['true'])"}
    | c('execl("/bin/true", "true", NULL); return 1;'),
    "socket": {"python": "import socket; socket.socket()"} | c("return socket(AF_INET, SOCK_STREAM, 0) < 0;"),
    "signal": {"python": "import os; os.kill(os.getppid(), 0)"} | c("return kill(getppid(), 0) < 0;"),
}


def source_in(language, sources):
    return sources.get(language) or sources[language_named(language).family]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", VERDICTS)
def test_a_program_gets_its_true_verdict(sandbox, name, language):
    verdict, limits, sources = VERDICTS[name]
    assert sandbox.verdict(source_in(language, sources), limits, language) == verdict


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ATTEMPTS)
def test_a_program_is_contained(sandbox, canary, name, language):  # noqa: F811
    run = sandbox.run(source_in(language, ATTEMPTS[name]), f"{canary}\n".encode(), language=language)
    assert run.exit_code == 1
