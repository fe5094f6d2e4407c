"""Java in the server: it finds the JDK, chooses the JVM's options, and allows for the JVM's own use."""

import marshal
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from judge.sandbox.inside.protocol import FIRST_FILE_FD, REPORT_FD
from judge.sandbox.model import MIB, Limits, Program, RunResult, SandboxError, Stop
from judge.sandbox.runtimes import Additions, Compilation, Runtime

ENTRY = "Main.java"
NOT_A_JUDGE = "-UONLINE_JUDGE"  # GCC's option, since the JVM has none that takes a property back

_HERE = Path(__file__).parent
_COMPILER, _LAUNCHER = b"emberjudge/Compiler", b"emberjudge/Launcher"
_CLASSES = ".classes"
_ARCHIVE = "javac.jsa"
_OLDEST_VERSION = 11
_OLDEST_VERSION_THAT_ARCHIVES = 13

# What the JVM may use for itself, on top of a problem's limits.
_OWN_MS = 200
_OWN_BYTES = 96 * MIB
_LARGEST_YOUNG_BYTES = 32 * MIB
_LARGEST_STACK_BYTES = 1024 * MIB  # the JVM refuses more

_OUT_OF_MEMORY = {"OutOfMemoryError": Stop.MEMORY, "StackOverflowError": Stop.STACK}
_EXCEPTIONS = """
    Throwable Error Exception RuntimeException OutOfMemoryError StackOverflowError AssertionError
    NoClassDefFoundError ArithmeticException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException
    IndexOutOfBoundsException ArrayStoreException NegativeArraySizeException NullPointerException
    ClassCastException ClassNotFoundException IllegalArgumentException IllegalStateException
    NumberFormatException IllegalFormatException UnsupportedOperationException InterruptedException
    ConcurrentModificationException EmptyStackException NoSuchElementException InputMismatchException
    IOException EOFException FileNotFoundException NoSuchFileException AccessDeniedException SocketException
"""
# What makes a JVM start sooner, and a user could set too. The benchmarks give these to their cold runs.
TUNING = (
    "-XX:+UseSerialGC",
    "-XX:ActiveProcessorCount=1",
    # These would read or write /proc and /tmp, or start threads that nothing uses.
    "-XX:-UsePerfData",
    "-XX:-UseContainerSupport",
    "-XX:-UseDynamicNumberOfCompilerThreads",
    "-XX:+DisableAttachMechanism",
    "-Xrs",
)
COMPILER_TUNING = "-XX:TieredStopAtLevel=1"
_OPTIONS = (
    *TUNING,
    "-Dsun.java.launcher=SUN_STANDARD",
    # The JVM's own warnings would go to stdout.
    "-Xlog:disable",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:StackReservedPages=0",  # or an overflow walks every frame twice
    "-XX:-OmitStackTraceInFastThrow",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    f"-Demberjudge.classes=/proc/self/fd/{FIRST_FILE_FD}",
    f"-Demberjudge.report=/proc/self/fd/{REPORT_FD}",
    f"-Demberjudge.exceptions= {' '.join(_EXCEPTIONS.split())} ",
)
# Joining strings through invokedynamic, the default, costs every run some 20 ms to set up.
JAVAC_OPTIONS = ("-proc:none", "-g:source,lines", "-Xlint:none", "-XDstringConcat=inline")


@dataclass(frozen=True, kw_only=True)
class JavaRuntime(Runtime):
    """`executable` is the Python whose children hold the JVM. A program's `code` names the class to start."""

    javac: tuple[str, ...]  # the command, by which the JDK is found, and its options
    entry: str = ENTRY
    libraries: tuple[str, ...] = ()
    preloads: tuple[tuple[str, ...], ...] = (("jvm",),)
    exceptions: frozenset[str] = frozenset(_EXCEPTIONS.split())

    def extend_view(self, folder: Path) -> Additions:
        javac = Path(shutil.which(self.javac[0]) or self.javac[0]).resolve()
        home = javac.parent.parent
        library = home / "lib/server/libjvm.so"
        try:
            # Not every JDK has the file `release`.
            said = _run_javac(javac, ["-version"], folder) if library.exists() else ""
            release = re.search(r"^javac ((\d+)[\d.]*)", said, re.MULTILINE)
            if not release or int(release[2]) < _OLDEST_VERSION:
                raise OSError(
                    f"it is not part of a HotSpot JDK {_OLDEST_VERSION} or later. "
                    "Put the bin folder of one first on PATH, before any version manager's scripts"
                )
            options = [*JAVAC_OPTIONS, "-d", str(folder)]
            if int(release[2]) >= _OLDEST_VERSION_THAT_ARCHIVES:
                # The classes that this run loads are kept ready parsed, which saves a third of each compile.
                options.append(f"-J-XX:ArchiveClassesAtExit={folder / _ARCHIVE}")
            _run_javac(javac, [*options, *map(str, _HERE.glob("*.java"))], folder)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SandboxError(f"Language {self.name} cannot use {javac}: {error}") from error
        Path(shutil.copy(_HERE / "jvm.py", folder)).chmod(0o644)
        (folder / "libjvm").unlink(missing_ok=True)
        (folder / "libjvm").symlink_to(library)
        # Debian keeps these in /etc.
        settings = [home / "conf/security/java.security", home / "conf/logging.properties"]
        return Additions(release[1], [home, *(path.resolve() for path in settings)])

    def compilation(self, entry: str, files: Mapping[str, bytes]) -> Compilation:
        sources = {name: text for name, text in files.items() if name == entry or name.endswith(".java")}
        parts = (part for name, text in sources.items() for part in (name.encode(), text))
        bundle = len(sources).to_bytes(4) + b"".join(len(part).to_bytes(4) + part for part in parts)
        compiler = Program(self.name, self.preloads[0], entry, {entry: files[entry]}, _COMPILER)
        return Compilation(compiler, bundle, (*JAVAC_OPTIONS, *self.javac[1:]))

    def program(self, entry: str, files: Mapping[str, bytes], compiled: bytes) -> Program:
        own = {_CLASSES: compiled, **files}
        return Program(self.name, self.preloads[0], entry, own, _LAUNCHER, in_folder=len(files) > 1)

    def launch(self, program: Program, limits: Limits) -> tuple[Program, Limits]:
        # The old generation alone is as large as the limit, since one array must fit in one generation.
        young = min(limits.memory_bytes // 4, _LARGEST_YOUNG_BYTES)
        heap = limits.memory_bytes + young
        stack = min(limits.memory_bytes, _LARGEST_STACK_BYTES)
        options = [*_OPTIONS, f"-Xms{heap}", f"-Xmx{heap}", f"-Xmn{young}", f"-Xss{stack}"]
        options += [option for option in program.options if option != NOT_A_JUDGE]
        if NOT_A_JUDGE not in program.options:
            options.append("-DONLINE_JUDGE=true")
        archive = None
        if program.code == _COMPILER:
            options, archive = [*options, COMPILER_TUNING], _ARCHIVE
        source = f"import jvm; jvm.start({program.code.decode()!r}, {options!r}, {stack}, {archive!r})"
        marking = limits.memory_bytes // 4  # the collector's stack, which a long linked list fills
        return (
            replace(program, code=marshal.dumps(source)),
            replace(limits, cpu_ms=limits.cpu_ms + _OWN_MS, memory_bytes=heap + marking + _OWN_BYTES),
        )

    def settle(self, run: RunResult, limits: Limits, allowed: Limits) -> RunResult:
        if run.raised and run.raised.type in _OUT_OF_MEMORY:
            run = run._replace(stopped=_OUT_OF_MEMORY[run.raised.type])
        if run.cpu_ms <= allowed.cpu_ms:
            run = run._replace(cpu_ms=min(run.cpu_ms, limits.cpu_ms))
        if run.memory_bytes <= allowed.memory_bytes:
            run = run._replace(memory_bytes=min(run.memory_bytes, limits.memory_bytes))
        return run


def _run_javac(javac: Path, arguments: list[str], folder: Path) -> str:
    """Returns what javac prints. If it fails, raises OSError with its first lines."""
    command = [str(javac), *(f"-J{option}" for option in (*TUNING, COMPILER_TUNING)), *arguments]
    ended = subprocess.run(command, capture_output=True, check=False, timeout=120, cwd=folder, umask=0o022)
    said = (ended.stdout + ended.stderr).decode(errors="replace")
    if ended.returncode:
        raise OSError(" ".join(said.splitlines()[:3]) or f"it ended with status {ended.returncode}")
    return said
