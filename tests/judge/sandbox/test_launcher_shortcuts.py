"""A launcher lends its memory to a child, or forks a warm JVM. Programs end as they do without either."""

import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from judge.model.results import verdict_of
from judge.sandbox import zygote
from judge.sandbox.inside import frozen
from judge.sandbox.meter import Meter
from judge.sandbox.model import MIB, Profile, Stop
from tests.judge.languages.conftest import java
from tests.judge.sandbox.conftest import LIMITS
from tests.judge.sandbox.test_native import PRELUDE, output

C_STATE = r"""
#include <signal.h>
#include <sys/resource.h>
int main(int argc, char **argv) {
    sigset_t blocked;
    struct rlimit limit;
    sigprocmask(SIG_BLOCK, 0, &blocked);
    for (int n = 1; n < 32; n++) printf("%d%d", sigismember(&blocked, n), signal(n, SIG_DFL) == SIG_IGN);
    for (int n = 0; n < 16; n++) getrlimit(n, &limit), printf(" %lu", limit.rlim_cur);
    for (int n = 0; n < 999; n++) if (fcntl(n, F_GETFD) >= 0) printf(" %d", n);
    printf(" %s %s %d %d", argv[0], argv[1], fork(), open("/etc/passwd", O_RDONLY));
    return 3;
}"""
JAVA_STATE = java(
    """
    System.out.println(new TreeMap<>(System.getProperties()).toString().replaceAll("user.name=[^,]*", ""));
    System.out.println(new TreeSet<>(Thread.getAllStackTraces().keySet().stream().map(Thread::getName)
        .collect(java.util.stream.Collectors.toList())));
    System.setProperty("left", "behind");
    java.nio.file.Files.writeString(java.nio.file.Path.of("a"), new Scanner(System.in).next() + args[0]);
    System.out.println(new Scanner(new File("a").getAbsoluteFile()).next() + List.of(new File(".").list()));
    var cleaned = new java.util.concurrent.CountDownLatch(1);
    java.lang.ref.Cleaner.create().register(new Object(), cleaned::countDown);
    System.gc();
    cleaned.await();
    Runtime runtime = Runtime.getRuntime();
    runtime.addShutdownHook(new Thread(() -> System.out.print(runtime.maxMemory())));
    long sum = 0;
    for (int i = 0; i < 5_000_000; i++) sum += new int[i % 64].length;
    throw new IllegalStateException(sum + " " + Main.class.desiredAssertionStatus());"""
)
JAVA_CHANCE = java(
    """System.out.println(List.of(Math.random(), new Random().nextLong(), new SplittableRandom().nextLong(),
        java.util.concurrent.ThreadLocalRandom.current().nextLong(), UUID.randomUUID(),
        System.getProperty("left", "nothing")));
    System.setProperty("left", "behind");"""
)
needs_forks = pytest.mark.skipif(not frozen.IS_POSSIBLE, reason="it needs x86-64 and glibc 2.34")


@pytest.mark.parametrize(("language", "source"), [("c", C_STATE), ("java", JAVA_STATE)], ids=["c", "java"])
def test_a_program_is_built_and_ends_alike_without_the_shortcuts(
    sandbox, monkeypatch, caplog, language, source
):
    def outcome():
        program = sandbox.compile(PRELUDE * (language == "c") + source, language)
        run = sandbox.call(sandbox.slot.run, program, b"1 2", LIMITS, args=["x"])
        return program.files, run._replace(cpu_ms=0, memory_bytes=0)

    first, second = outcome(), outcome()
    settings = zygote._settings
    monkeypatch.setattr(zygote, "_settings", lambda *given: settings(*given) | {"shortcuts": False})
    sandbox.call(sandbox.slot.close)
    try:
        assert first == second == outcome()
    finally:
        sandbox.call(sandbox.slot.close)
    assert first[1].exit_code == (3 if language == "c" else 1)
    assert first[1].stdout[-1:].isdigit()
    assert "Warming a JVM failed" not in caplog.text


def test_a_program_gets_none_of_the_calls_that_only_its_launcher_needs(sandbox):
    calls = (
        "syscall(SYS_pidfd_open, getpid(), 0)",
        "syscall(SYS_prlimit64, getppid(), 0, 0, 0)",
        "select(2, 0, 0, 0, &(struct timeval){0})",
        "syscall(SYS_ioctl, 0, 0xC0502100, 0)",
        "syscall(SYS_clone, 0x14400, 0, 0, 0, 0)",  # a thread, for which its maker would wait unseen
    )
    body = "".join(f'printf("%d", {call} < 0 && errno == EPERM);' for call in calls)
    assert output(sandbox, body) == "1" * len(calls)


def test_a_crash_is_not_charged_with_the_launchers_memory(sandbox):
    limits = replace(LIMITS, memory_bytes=4 * MIB)
    assert sandbox.verdict("int main() { *(volatile int *)0 = 1; }", limits, "c") == "RE"


def test_a_child_that_is_slow_to_execute_is_not_charged_with_it_either(sandbox):
    blueprint = replace(sandbox.host.blueprint("c", Profile.SUBMISSION), huge_pages=False)
    launcher = SimpleNamespace(blueprint=blueprint, preloaded_bytes=0, has_backlog=lambda: False)
    script = "import os, sys\nif pid := os.fork(): print(pid, flush=True); os.wait()\nelse: sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        meter = Meter(launcher, replace(LIMITS, memory_bytes=MIB))
        assert meter.sample(int(parent.stdout.readline())) is None
        assert meter.sample(parent.pid) is Stop.MEMORY


def test_forks_of_one_jvm_draw_their_own_random_numbers(sandbox):
    program = sandbox.compile(JAVA_CHANCE, "java")
    first, second = (sandbox.call(sandbox.slot.run, program, b"", LIMITS).stdout.split() for _ in range(2))
    assert [a == b for a, b in zip(first, second, strict=True)] == [False] * 5 + [True]


@pytest.mark.parametrize(
    "shown",
    [
        "java.lang.management.ManagementFactory.getRuntimeMXBean().getStartTime()",
        # Even numbers fill the set's table evenly, so that each is as likely to come first.
        "Set.of(java.util.stream.IntStream.range(0, 9999).mapToObj(n -> 2 * n).toArray()).iterator().next()",
    ],
    ids=["age", "salt"],
)
def test_a_source_that_could_tell_a_fork_gets_a_new_jvm(sandbox, shown):
    program = sandbox.compile(java(f"System.out.print({shown});"), "java")
    outputs = (sandbox.call(sandbox.slot.run, program, b"", LIMITS).stdout for _ in range(4))
    first = next(outputs)
    assert any(output != first for output in outputs)


def test_each_memory_limit_has_its_heap_and_few_jvms_are_kept(sandbox):
    program = sandbox.compile(java("System.out.print(Runtime.getRuntime().maxMemory() >> 20);"), "java")
    counts = []
    for megabytes in (1, 16, 32, 48, 64):
        limits = replace(LIMITS, memory_bytes=megabytes * MIB)
        run = sandbox.call(sandbox.slot.run, program, b"", limits)
        assert megabytes == 1 or megabytes <= int(run.stdout) <= megabytes * 5 // 4
        counts.append(len(psutil.Process().children()))
    assert counts[-1] == counts[-2] == counts[-3]


@needs_forks
def test_a_jvm_that_cannot_be_warmed_is_started_for_each_run(sandbox, monkeypatch, caplog):
    program = sandbox.compile(java(""), "java")
    toolchain = sandbox.host.prepare("java").toolchain
    monkeypatch.setitem(vars(toolchain), "run_rehearsal", (*toolchain.run_rehearsal[:-2], "Missing"))
    assert verdict_of(sandbox.call(sandbox.slot.run, program, b"", LIMITS), LIMITS) == "AC"
    assert "Warming a JVM failed" in caplog.text
