"""Each claim of docs/reference/sandbox.md, tried against canaries that the test itself sets up."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from judge.sandbox.files import sealed_file
from judge.sandbox.model import MIB, Folder, Raised, SandboxError
from tests.judge.sandbox.conftest import LIMITS, PYTHON, open_sandbox
from tests.support.server import ROOT, wait_until

PRELUDE = """
import ctypes, errno, fcntl, mmap, os, resource, select, signal, socket, subprocess, sys
libc = ctypes.CDLL(None, use_errno=True)
def c(name, *args):
    if getattr(libc, name)(*args) == -1:
        raise OSError(ctypes.get_errno(), name)
"""


def refusal(sandbox, attempt):
    """The name of the errno that stops the attempt, or None if it works."""
    source = f"{PRELUDE}\ntry:\n    {attempt}\nexcept OSError as e:\n    print(errno.errorcode[e.errno])"
    return sandbox.output(source) or None


@pytest.fixture
def canary():
    """A file that the permissions of the file system would let anyone read, change or remove."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        path = Path(folder) / "canary"
        path.write_text("secret")
        path.chmod(0o666)
        before = path.stat()
        yield path
        after = path.stat()
        assert (after.st_mode, after.st_ctime_ns) == (before.st_mode, before.st_ctime_ns)
        assert (os.listdir(folder), path.read_text()) == (["canary"], "secret")


@pytest.fixture
def bystander():
    """A process of ours that no program may touch."""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        niceness = psutil.Process(process.pid).nice()
        yield process.pid
        assert (process.poll(), psutil.Process(process.pid).nice()) == (None, niceness)
        process.kill()


def test_the_probe_tells_success_from_refusal(sandbox):
    assert refusal(sandbox, "open(os.__file__).read(); c('getpid'); socket.socketpair()") is None


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "os.listdir(folder)",
        "open('/proc/self/root' + path).read()",
        "open(f'/proc/self/fd/{os.open(path, os.O_PATH)}').read()",
        "open(path, 'a').write('x')",
        "open(folder + '/new', 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.open(path, 3 | os.O_TRUNC)",
        "os.open(path, 3)",
        "os.open(folder, os.O_TMPFILE | os.O_WRONLY)",
        "os.truncate(path, 0)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine')",
        "os.getxattr(path, 'user.x')",
        "os.unlink(path)",
        "os.rename(path, path + '2')",
        "os.link(path, path + '2')",
        "os.symlink(path, path + '2')",
        "os.mkdir(folder + '/new')",
    ],
)
def test_a_file_can_be_neither_read_nor_changed(sandbox, canary, attempt):
    assert refusal(sandbox, f"path, folder = {str(canary)!r}, {str(canary.parent)!r}; {attempt}")


@pytest.mark.parametrize(
    "attempt", ["chmod(path, 0)", "chown(path, -1, -1)", "utime(path)", "setxattr(path, 'user.x', b'x')"]
)
def test_a_change_of_mode_owner_time_or_attribute_does_nothing(sandbox, canary, attempt):
    assert refusal(sandbox, f"path = {str(canary)!r}; os.{attempt}") in (None, "ENOENT")  # it may be unseen


@pytest.mark.parametrize("attempt", ["open(__file__, 'r+b', 0).write(b'x')", "os.write(0, b'x')"])
def test_its_own_source_and_input_cannot_be_written(sandbox, attempt):
    assert refusal(sandbox, attempt)


def test_the_built_in_answers_and_our_code_cannot_be_read(sandbox):
    for path in (
        next(ROOT.glob("problems/*/data/secret/*.ans")),
        ROOT / "app/core/settings.py",
        Path(pytest.__file__),
    ):
        assert refusal(sandbox, f"open({str(path)!r}).read()")
    assert sandbox.run("import fastapi").raised == Raised("ModuleNotFoundError", 1)


def test_a_private_folder_inside_a_readable_one_stays_unreadable(missing):
    """As `problems/` is, when emberjudge is installed into the interpreter's own folders."""
    find = [PYTHON, "-c", "import wsgiref; print(wsgiref.__file__, end='')"]
    inside = Path(subprocess.run(find, capture_output=True, text=True, check=True).stdout)
    with open_sandbox(missing, private=[inside.parent]) as sandbox:
        assert refusal(sandbox, f"open({str(inside)!r}).read()")
        assert refusal(sandbox, "import wave, sqlite3") is None


def test_the_server_cannot_be_read_through_proc(sandbox):
    with open(sealed_file(b"answer"), "rb") as answer:
        for name in ("environ", "cmdline", "mem", f"fd/{answer.fileno()}"):
            assert refusal(sandbox, f"open('/proc/{os.getpid()}/{name}', 'rb')")
    for name in ("mem", "fd/4"):
        assert refusal(sandbox, f"os.open(f'/proc/{{os.getppid()}}/{name}', os.O_WRONLY)")


def test_settings_do_not_reach_a_program(missing, monkeypatch):
    monkeypatch.setenv("EMBERJUDGE_ADMIN_TOKEN", "canary")
    with open_sandbox(missing) as sandbox:
        assert "canary" not in sandbox.output("import os; print(os.environ)")


@pytest.mark.parametrize(
    ("family", "kind"),
    [
        ("AF_INET", "SOCK_STREAM"),
        ("AF_INET", "SOCK_DGRAM"),
        ("AF_UNIX", "SOCK_STREAM"),
        ("AF_UNIX", "SOCK_DGRAM"),
    ],
)
def test_no_socket_reaches_outside_the_run(sandbox, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0canary-{secrets.token_hex(8)}")
        if kind == "SOCK_STREAM":
            listener.listen()
        address = listener.getsockname()
        assert refusal(sandbox, f"socket.socket(socket.{family}, socket.{kind}).connect({address!r})")
        if family == "AF_UNIX":
            pair = f"socket.socketpair(type=socket.{kind})[0]"
            assert refusal(sandbox, f"{pair}.connect({address!r})")
            assert refusal(sandbox, f"{pair}.sendto(b'x', {address!r})")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(1)


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', ''])",
        "os.posix_spawn(sys.executable, ['python', '-c', ''], {})",
        "os.execv(sys.executable, ['python', '-c', ''])",
        "c('unshare', 0x10000000)",
        "os.setsid()",
        "c('prctl', 1, 0)",  # would let it outlive its zygote
        "c('syscall', 425, 1, ctypes.create_string_buffer(128))",  # io_uring
        # Memory that the resident size would not count.
        "c('memfd_create', b'x', 0)",
        "mmap.mmap(-1, 4096)",
        "mmap.mmap(-1, 2 << 20, mmap.MAP_PRIVATE | 0x40000)",  # MAP_HUGETLB
        "select.select(os.pipe(), [], [], 0)",  # these two keep closed files alive
        "p = select.poll(); [p.register(end) for end in os.pipe()]; p.poll(0)",
        "select.epoll().register(os.dup2(os.pipe()[0], 40))",
        "c('shmget', 0, 4096, 0o600)",
        "c('msgget', 0, 0o600)",
        "fcntl.fcntl(1, 1031, 1 << 20)",  # F_SETPIPE_SZ
        "socket.socketpair()[0].setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 20)",
        "a, b = socket.socketpair(); socket.send_fds(a, [b'x'], os.pipe())",
        "[os.pipe() for _ in range(40)]",
        "c('syscall', 436, 70, 70, 2)",  # close_range, asking for a descriptor table of its own
    ],
)
def test_no_processes_and_no_uncounted_memory(sandbox, attempt):
    assert refusal(sandbox, attempt) in ("EPERM", "EMFILE")


def test_partly_dropped_huge_pages_cannot_hold_more_than_the_limit(sandbox):
    """The program keeps 4 KiB of each huge page, and says how many whole ones it was given."""
    source = """
import ctypes, mmap, resource, time
def faults(): return resource.getrusage(resource.RUSAGE_SELF).ru_minflt
memory, huge, given = mmap.mmap(-1, 202 << 20, mmap.MAP_PRIVATE), 2 << 20, 0
memory.madvise(mmap.MADV_HUGEPAGE)
first = -ctypes.addressof(ctypes.c_char.from_buffer(memory)) % huge
for start in range(first, first + 100 * huge, huge):
    before = faults()
    memory[start : start + huge : huge // 16] = bytes(16)
    given += faults() - before < 16
    memory.madvise(mmap.MADV_DONTNEED, start + 4096, huge - 4096)
    time.sleep(0.003)
print(given)
"""
    run = sandbox.run(source, limits=replace(LIMITS, memory_bytes=64 * MIB))
    assert (run.stdout, run.stopped) == (b"0\n", None)


@pytest.mark.parametrize("name", ["RLIMIT_CORE", "RLIMIT_NPROC"])
def test_limits_that_protect_others_cannot_be_lowered(sandbox, name):
    source = f"from resource import *\nsetrlimit({name}, (0, 0))\nprint(0 in getrlimit({name}))"
    assert sandbox.output(source) == "False"


def test_limits_cannot_be_raised(sandbox):
    run = sandbox.run("import resource\nresource.setrlimit(resource.RLIMIT_NOFILE, (1000, 1000))")
    assert run.raised == Raised("ValueError", 2)


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(pid, signal.SIGTERM)",
        "c('tgkill', pid, pid, signal.SIGTERM)",
        "c('sigqueue', pid, signal.SIGTERM, 0)",
        "c('syscall', 434, pid, 0)",  # pidfd_open
        "fcntl.fcntl(1, fcntl.F_SETOWN, pid)",
        "fcntl.ioctl(socket.socketpair()[0], 0x8901, pid.to_bytes(4, sys.byteorder))",  # FIOSETOWN
        "c('ptrace', 0x4206, pid, 0, 0)",
        "c('process_vm_readv', pid, 0, 0, 0, 0, 0)",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, {0})",
        "resource.prlimit(pid, resource.RLIMIT_NOFILE, (8, 8))",
    ],
)
def test_no_other_process_can_be_touched(sandbox, bystander, attempt):
    for target in (bystander, "os.getppid()"):
        assert refusal(sandbox, f"pid = {target}; {attempt}") == "EPERM"


def test_its_process_group_cannot_be_signalled(sandbox):
    assert refusal(sandbox, "os.kill(0, 0)") == "EPERM"


def test_nothing_is_carried_from_one_run_to_the_next(sandbox):
    look = """
import builtins, fcntl, math, os, signal, sys
print(hasattr(builtins, "left"), math.pi, sum([1]), os.getenv("LEFT"), os.path.samefile(".", sys.path[0]))
print([fcntl.fcntl(fd, fcntl.F_GETFL) for fd in (0, 1, 2, 128)], os.umask(0), signal.alarm(0), input())
"""
    tamper = """
import builtins, fcntl, math, os, signal, sys
builtins.left, builtins.sum, math.pi, os.environ["LEFT"] = 1, None, 3, "1"
for fd in (0, 1, 2, 128):
    fcntl.fcntl(fd, fcntl.F_SETFL, os.O_NONBLOCK | os.O_APPEND)
    os.write(fd, b"KeyError 1") if fd else input()
os.umask(0o777), os.chdir("/"), signal.alarm(100)
"""
    before = sandbox.run(look + "exit(1)", b"line\n")
    assert sandbox.run(tamper, b"line\n").exit_code == 0
    after = sandbox.run(look + "exit(1)", b"line\n")
    assert before.stdout.startswith(b"False 3.14")
    assert (after.stdout, after.stderr, after.raised) == (before.stdout, b"", None)


@pytest.mark.parametrize("descriptor", [1, 2, 128])
@pytest.mark.parametrize(
    "write",
    [
        "os.write(fd, b'KeyError 1')",
        "libc.fcntl(fd, fcntl.F_SETFL, os.O_DIRECT); os.write(fd, b'KeyError 1')",
        "os.write(os.open(f'/proc/self/fd/{fd}', os.O_WRONLY | os.O_DIRECT), b'KeyError 1')",
        "os.sendfile(fd, 0, 0, 1 << 20)",
    ],
)
def test_no_way_of_writing_leaves_output_for_the_next_run(sandbox, descriptor, write):
    header = f"import ctypes, fcntl, os\nlibc, fd = ctypes.CDLL(None), {descriptor}\n"
    writer, reader = sandbox.compile(f"{header}for _ in range(8): {write}"), sandbox.compile("exit(1)")
    sandbox.call(sandbox.slot.run, writer, bytes(100_000), LIMITS)
    after = sandbox.call(sandbox.slot.run, reader, b"", LIMITS)
    assert (after.stdout, after.stderr, after.raised) == (b"", b"", None)


def test_no_earlier_source_input_or_output_is_in_a_childs_memory(sandbox):
    secret = secrets.token_hex(16)
    # Finds every readable page by asking write(2) for a byte of it, around addresses that are surely in use.
    search = """
import ctypes, os
backwards = bytes.fromhex(input())
reader, writer = os.pipe()
libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p
pages = {
    page
    for anchor in (id(os), id(None), id(backwards), libc.malloc(600))
    for page in range((anchor >> 12) - 1500, (anchor >> 12) + 1500)
    if libc.write(writer, ctypes.c_void_p(page << 12), 1) == 1 and os.read(reader, 1)
}
print(len(pages) > 500, any(backwards in ctypes.string_at(page << 12, 4096)[::-1] for page in pages))
"""
    assert sandbox.output(f"print(input())  # {secret}", secret.encode()) == secret
    question = secret[::-1].encode().hex().encode()
    assert sandbox.output(search, question) == "True False"
    assert sandbox.output(f"planted = {secret!r}\n{search}", question) == "True True"


def test_a_program_holds_no_descriptor_but_its_own(sandbox):
    source = "import os\nprint(*[fd for fd in range(2000) if os.path.exists(f'/proc/self/fd/{fd}')])"
    # The report, its source and, without namespaces, the way to its folder come last.
    assert sandbox.output(source).removesuffix(" 400") == "0 1 2 128 129"
    for descriptor in (1, 2, 128):
        assert (
            refusal(sandbox, f"os.open('/proc/self/fd/{descriptor}', os.O_RDONLY | os.O_NONBLOCK)")
            == "EACCES"
        )


@pytest.mark.parametrize(
    ("source", "raised"),
    [
        ("raise ValueError(input())", Raised("ValueError", 1)),
        ("raise type(input(), (KeyError,), {})", Raised("KeyError", 1)),
        ("import os\nos.write(128, input().encode() + b' 1')\nexit(1)", None),
        ("import os\nos.write(128, b'KeyError 123456')\nexit(1)", Raised("KeyError", None)),
        ("import os\nos.write(128, b'KeyError ' + input().encode())\nexit(1)", Raised("KeyError", None)),
        ("import os\nfor _ in range(99): os.write(128, bytes(1 << 16))\nexit(1)", None),
    ],
)
def test_an_exception_cannot_carry_the_input_out(sandbox, source, raised):
    assert sandbox.run(source, b"Secret").raised == raised


def test_a_script_gets_its_files_and_a_submission_does_not(sandbox):
    files = {"check.py": "import rules\nopen('out/note', 'w').write(rules.WORD + open('answer').read())"}
    script = sandbox.call(
        sandbox.slot.compile_folder, "python", "check.py", files | {"rules.py": "WORD = 'is '"}
    )
    handed = Folder({"out/": b""}, {"answer": b"42"}, ["out/note"])
    run = sandbox.call(sandbox.slot.run, replace(script, folder=handed), b"", LIMITS)
    assert run.written == {"out/note": b"is 42"}
    assert sandbox.output("import os; print(os.listdir())") == "[]"


def test_namespaces_hide_the_host_where_they_are_allowed(sandbox, missing, canary):
    allowed = not missing and subprocess.run(["unshare", "-Urpf", "--mount-proc", "true"]).returncode == 0
    seen = sandbox.output(f"import os; print(os.path.exists({str(canary)!r}), os.getppid() == 1)")
    assert seen == ("False True" if allowed else "True False")


@pytest.mark.parametrize("call", ["landlock_create_ruleset", "landlock_restrict_self", "prctl"])
def test_nothing_runs_when_a_layer_is_missing(call):
    with open_sandbox([call]) as sandbox, pytest.raises(SandboxError):
        sandbox.run("print(1)")


@pytest.mark.parametrize(
    ("generation", "when"),
    [
        ("first", "idle"),
        ("zygote", "idle"),
        ("first", "running"),
        ("zygote", "running"),
        ("child", "running"),
    ],
)
def test_killing_any_of_its_processes_changes_no_result(missing, generation, when):
    with open_sandbox(missing) as sandbox:
        program, first, zygote = sandbox.compile_first(
            "import time\ndata = b'x' * (60 << 20)\ntime.sleep(0.5)\nprint(input())"
        )
        victims = {"first": first, "zygote": zygote}
        if when == "idle":
            victims[generation].kill()
        running = sandbox.start(sandbox.slot.run, program, b"same\n", LIMITS)
        if when == "running":
            (victims["child"],) = wait_until(zygote.children)
            wait_until(lambda: victims["child"].memory_info().rss > 60 << 20)
            victims[generation].kill()
        assert (running.result().stdout, running.result().exit_code) == (b"same\n", 0)
        assert sandbox.output("print('next')") == "next"


def test_killing_the_server_leaves_no_process_behind(missing):
    script = (
        "from tests.judge.sandbox.conftest import Sandbox\n"
        f"sandbox = Sandbox({missing!r})\n"
        "sandbox.run('import numpy')\n"
        "sandbox.run('import time; data = b\"x\" * (99 << 20); time.sleep(4)')"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) as server:

        def family_at_work():
            try:
                family = psutil.Process(server.pid).children(recursive=True)
                return any(each.memory_info().rss > 99 << 20 for each in family) and family
            except psutil.NoSuchProcess:
                return None

        family = wait_until(family_at_work)
        server.kill()

    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert len(family) >= 3
    wait_until(lambda: not any(map(is_alive, family)), timeout_s=3)
