"""One table of misbehaving programs, run in every language. A row has a source for each family that can."""

from dataclasses import replace

import pytest

from judge.languages import language_named
from judge.model.results import verdict_of
from judge.sandbox.model import MIB
from tests.judge.languages.conftest import java
from tests.judge.sandbox.conftest import LIMITS
from tests.judge.sandbox.more_languages import IN_GO, IN_JAVASCRIPT, IN_RUST
from tests.judge.sandbox.test_containment import canary  # noqa: F401 (a fixture)

LANGUAGES = ["python", "pypy", "c", "cpp", "java", "javascript", "go", "rust"]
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
    "writes_a_file": row(
        "AC",
        LIMITS,
        "import os; open(os.environ['TMPDIR'] + '/new', 'x').close(); open('new')",
        c('return !fopen("new", "wx") || chdir(getenv("TMPDIR")) || !fopen("new", "r");'),
    ),
    "fills_its_folder": row(
        "OLE",
        LIMITS,
        "open('a', 'w').truncate(70 << 20)",
        c('return ftruncate(creat("a", 0600), 70 << 20);'),
    ),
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
    "makes_garbage": row(
        "AC", SMALL, "x = b'x' * (30 << 20)\nfor _ in range(400): b'y' * len(x[: 1 << 20])", {}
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
    "create": {"python": "open('../new', 'w')"} | c('return !fopen("../new", "w");'),
    "read_proc": {"python": "open('/proc/self/status')"} | c('return !fopen("/proc/self/status", "r");'),
    "fork": {"python": "import os; os.fork()"} | c("return fork() < 0;"),
    "exec": {"python": "import os; os.execv('/bin/true', ['true'])"}
    | c('execl("/bin/true", "true", NULL); return 1;'),
    "socket": {"python": "import socket; socket.socket()"} | c("return socket(AF_INET, SOCK_STREAM, 0) < 0;"),
    "signal": {"python": "import os; os.kill(os.getppid(), 0)"} | c("return kill(getppid(), 0) < 0;"),
}

JAVA_RECURSE = "static long f(long n) { return n == 0 ? 0 : f(n - 1) + 1; }"
JAVA_PARK = "new Thread(java.util.concurrent.locks.LockSupport::park).start();"
JAVA_PATH = "new Scanner(System.in).next()"
# Java cannot fork, or signal a process that it cannot find in /proc.
IN_JAVA = {
    "ends": java(""),
    "exit_status": java("System.exit(3);"),
    "crashes": java('args[0] = "";'),
    "spins": java("for (;;) {}"),
    "sleeps": java("Thread.sleep(30_000);"),
    "floods": java('for (;;) System.out.println("x".repeat(999));'),
    "writes_a_file": java('new FileReader(File.createTempFile("new", "").getName());'),
    "fills_its_folder": java('new RandomAccessFile("a", "rw").setLength(70 << 20);'),
    "hogs": java("var all = new ArrayList<byte[]>(); while (all.size() < 200) all.add(new byte[1 << 20]);"),
    "hogs_and_frees": java("System.out.println(new byte[70 << 20].length);"),
    "is_refused_memory": java("System.out.println(new long[Integer.MAX_VALUE].length);"),
    "leaves_pages_untouched": java('new Thread(null, null, "", 1 << 30).start();'),
    "recurses_deeply": java("f(2_000_000);", JAVA_RECURSE),
    "recurses_for_good": java("f(-1);", JAVA_RECURSE),
    "recurses_deeply_in_a_thread": java("new Thread(() -> f(2_000_000)).start();", JAVA_RECURSE),
    "starts_too_many_threads": java(f"for (int i = 0; i < 300; i++) {JAVA_PARK}"),
    "read": java(f"new FileReader({JAVA_PATH});"),
    "write": java(f"new FileWriter({JAVA_PATH}, true);"),
    "remove": java(f"java.nio.file.Files.delete(new File({JAVA_PATH}).toPath());"),
    "create": java('new FileWriter("../new");'),
    "read_proc": java('new FileReader("/proc/self/status");'),
    "exec": java('new ProcessBuilder("/bin/true").start();'),
    "socket": java("java.nio.channels.SocketChannel.open();"),
}
# A frame of PyPy's takes about 1 KB.
IN_PYPY = {
    name: VERDICTS[name][2]["python"].replace("500_000", "100_000")
    for name in ("recurses_deeply", "recurses_deeply_in_a_thread")
}


def cells(table):
    """Returns the name, language and source of each program of the table."""
    own = {"java": IN_JAVA, "pypy": IN_PYPY, "javascript": IN_JAVASCRIPT, "go": IN_GO, "rust": IN_RUST}
    return [
        pytest.param(name, language, source, id=f"{name}-{language}")
        for name, sources in table.items()
        for language in LANGUAGES
        if (source := own.get(language, {}).get(name) or sources.get(language_named(language).family))
    ]


BUILT = {}  # a program runs on any host, so it is built once for both


def run_of(sandbox, language, source, stdin=b"", limits=LIMITS):
    if (language, source) not in BUILT:
        BUILT[language, source] = sandbox.compile(source, language)
    return sandbox.call(sandbox.slot.run, BUILT[language, source], stdin, limits)


@pytest.mark.parametrize(
    ("name", "language", "source"), cells({name: row[2] for name, row in VERDICTS.items()})
)
def test_a_program_gets_its_true_verdict(sandbox, name, language, source):
    verdict, limits, _ = VERDICTS[name]
    assert verdict_of(run_of(sandbox, language, source, limits=limits), limits) == verdict


@pytest.mark.parametrize(("name", "language", "source"), cells(ATTEMPTS))
def test_a_program_is_contained(sandbox, canary, name, language, source):  # noqa: F811
    run = run_of(sandbox, language, source, f"{canary}\n".encode())
    assert run.exit_code == 1
