"""What is particular to programs that are executed."""

import os
import subprocess
from dataclasses import replace

import pytest

from judge.model.results import verdict_of
from judge.sandbox.model import MIB, Folder
from tests.judge.sandbox.conftest import LIMITS, open_sandbox

PRELUDE = """
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>
"""
SYSINFO = (
    'struct sysinfo s = {0}; sysinfo(&s); printf("%lu %lu", s.totalram * s.mem_unit, s.freeram + s.procs);'
)


def output(sandbox, body):
    return sandbox.output(f"{PRELUDE}int main(int argc, char **argv) {{ {body} }}", language="c")


def test_peak_memory_is_the_programs_own(sandbox):
    source = "#include <stdio.h>\nvolatile char data[99 << 20];\n"
    source += 'int main() { int n; scanf("%d", &n); for (int i = 0; i < n << 20; i += 4096) data[i] = 1; }'
    program = sandbox.compile(source, "c")
    for size in (0, 3, 40):
        run = sandbox.call(sandbox.slot.run, program, str(size).encode(), LIMITS)
        assert size * MIB < run.memory_bytes < (size + 2) * MIB


@pytest.mark.parametrize(
    "call",
    [
        'execl("/proc/self/exe", "again", "!", NULL)',
        'syscall(SYS_execve, argv[0], (char *[]){"again", "!", 0}, 0, 0)',
        'syscall(SYS_execveat, AT_FDCWD, argv[0], (char *[]){"again", "!", 0}, 0, 0)',
    ],
)
def test_a_program_cannot_even_execute_itself(sandbox, call):
    assert output(sandbox, f'if (argc == 1) {call}; printf("%d", errno == EPERM);') == "1"


def test_no_descriptor_of_the_launcher_is_left_open(sandbox):
    listing = 'for (int n = 0; n < 999; n++) if (fcntl(n, F_GETFD) >= 0) printf("%d ", n);'
    assert output(sandbox, listing) == "0 1 2 129"  # the last is the executable


def test_a_program_has_no_capabilities_and_only_its_folder_in_its_environment(sandbox):
    body = "unsigned head[2] = {0x20080522}, sets[6] = {1}; syscall(SYS_capget, head, sets);"
    body += 'printf("%u %d", sets[0] | sets[1], getenv("HOME") && getenv("TMPDIR") && !environ[2]);'
    assert output(sandbox, body) == "0 1"


def test_a_program_can_map_no_file_that_another_run_can(sandbox):
    """A futex in such a file would be the same in both."""
    library = subprocess.check_output(["gcc", "-print-file-name=libc.so.6"], text=True).strip()
    paths = [library, os.__file__, "/etc/ld.so.cache", "/etc/localtime", "/proc/cpuinfo", ".", "/dev/null"]
    paths += ["/dev/zero", "/dev/urandom", "/sys/devices/system/cpu/online", "/dev/stdin"]
    body = "".join(
        f'if (mmap(0, 1, PROT_READ, MAP_PRIVATE, open("{path}", O_RDONLY), 0) != MAP_FAILED) puts("{path}");'
        for path in paths
    )
    assert output(sandbox, body) == "/dev/stdin"  # which is made anew for each run


def test_the_kernels_own_pages_hold_no_shared_futex(sandbox):
    body = 'printf("%d", syscall(SYS_futex, getauxval(AT_SYSINFO_EHDR), 1, 1) < 0 && errno == EFAULT);'
    assert output(sandbox, body) == "1"


def test_only_the_size_of_the_hosts_memory_is_told(sandbox):
    assert output(sandbox, SYSINFO) == f"{os.sysconf('SC_PHYS_PAGES') * os.sysconf('SC_PAGE_SIZE')} 0"


def test_programs_run_and_learn_nothing_where_the_launcher_cannot_listen():
    with open_sandbox(missing=("seccomp",)) as sandbox:
        assert output(sandbox, SYSINFO) == "0 0"


def test_waiting_for_a_thread_or_a_future_takes_no_processor(sandbox):
    source = """#include <bits/stdc++.h>
int main() {
    using namespace std::chrono_literals;
    std::promise<int> promise;
    auto future = promise.get_future();
    std::cout << (future.wait_for(1ms) == std::future_status::timeout);
    std::thread thread([&] { std::this_thread::sleep_for(50ms); promise.set_value(7); usleep(400'000); });
    std::cout << future.get();
    rusage before, after;
    getrusage(RUSAGE_THREAD, &before);
    thread.join();
    getrusage(RUSAGE_THREAD, &after);
    std::cout << (after.ru_nvcsw > before.ru_nvcsw);  // a thread that spins never sleeps
}"""
    source = source.replace("\n", "\n#include <sys/resource.h>\n#include <unistd.h>\n", 1)
    assert sandbox.output(source, language="cpp") == "171"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("char *volatile p; int main() { p = new char[1L << 45]; }", "MLE"),
        ("char *volatile p; int main() { for (;;) p = new char[32 << 20]; }", "MLE"),
        ("#include <cstdlib>\nint main() { for (;;) *(volatile char *)malloc(1 << 30) = 1; }", "MLE"),
        ("#include <cstdlib>\nvoid *volatile p; int main() { p = malloc(1L << 45); }", "AC"),
        ("int main() { throw 1; }", "RE"),
    ],
)
def test_a_refused_allocation_is_mle_if_the_program_fails(sandbox, source, verdict):
    limits = replace(LIMITS, memory_bytes=128 * MIB)
    assert verdict_of(sandbox.run(source, limits=limits, language="cpp"), limits) == verdict


def test_a_signal_cannot_spoil_the_exit(sandbox):
    source = """#include <signal.h>
#include <pthread.h>
#include <sys/time.h>
#include <unistd.h>
void *idle(void *nothing) { for (;;) pause(); }
void tick(int signal) {}
int main() {
    pthread_create(&(pthread_t){0}, 0, idle, 0);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick}, 0);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, 0);
}"""
    program = sandbox.compile(source, "c")
    assert all(sandbox.call(sandbox.slot.run, program, b"", LIMITS).exit_code == 0 for _ in range(50))


def test_a_tool_gets_its_arguments_files_and_feedback_folder(sandbox):
    source = """#include <stdio.h>
int main(int argc, char **argv) { fputc(fgetc(fopen(argv[1], "r")), fopen(argv[2], "w")); return 42; }"""
    files = {"args": ["in", "notes/out"], "folder": Folder({"notes/": b""}, {"in": b"x"}, ["notes/out"])}
    run = sandbox.run(source, language="c", **files)
    assert (run.exit_code, run.written) == (42, {"notes/out": b"x"})
