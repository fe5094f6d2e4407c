"""Finds a JDK, and how to build and run with it. The classes in `jvm/` are its programs.

`Compiler` has javac make one bundle of classes, and `Launcher` runs a bundle. The JVM is loaded into the
sandbox's process: the command `java` starts more slowly, and would wait on a futex that runs may not use.
`Rehearsal` warms it for either, before it is forked.
"""

import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path

from judge.languages.probing import ask, existing, located, with_libraries
from judge.sandbox.inside.protocol import LASTING_FOLDER, REPORT_FD
from judge.sandbox.toolchain import EXECUTABLE, PROGRAM, Plan, Recipe, Toolchain

NOT_A_JUDGE = "-UONLINE_JUDGE"  # GCC's option, since the JVM has none that takes a property back

_OLDEST_VERSION = 11
_OLDEST_VERSION_THAT_ARCHIVES = 13
_SETTINGS = ("conf/security/java.security", "conf/logging.properties")  # Debian's are in /etc
_LARGEST_YOUNG_MB = 32
_LARGEST_STACK_MB = 1024  # the JVM refuses more
_OWN_MB = 96
_COMPILER_MEMORY = ("-Xms544m", "-Xmx544m", "-Xmn32m", "-Xss524288k")
_MEMORY = ("-Xms{heap_kb}k", "-Xmx{heap_kb}k", "-Xmn{young_kb}k", "-Xss{stack_kb}k")

_EXCEPTIONS = """
    Throwable Error Exception RuntimeException OutOfMemoryError StackOverflowError AssertionError
    NoClassDefFoundError ArithmeticException ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException
    IndexOutOfBoundsException ArrayStoreException NegativeArraySizeException NullPointerException
    ClassCastException ClassNotFoundException IllegalArgumentException IllegalStateException
    NumberFormatException IllegalFormatException UnsupportedOperationException InterruptedException
    ConcurrentModificationException EmptyStackException NoSuchElementException InputMismatchException
    IOException EOFException FileNotFoundException NoSuchFileException AccessDeniedException SocketException
"""
EXCEPTIONS = _EXCEPTIONS.split()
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
    "-Dsun.io.useCanonCaches=false",  # Java 11 would remember where a rehearsal's folder was
    *(f"-D{name}={LASTING_FOLDER}" for name in ("user.dir", "user.home", "java.io.tmpdir")),
)
# Joining strings through invokedynamic, the default, costs every run some 20 ms to set up.
JAVAC_OPTIONS = ("-proc:none", "-g:source,lines", "-Xlint:none", "-XDstringConcat=inline")
# Forks of one JVM share its time of birth, and the salt that orders an immutable set or map.
_SHOWS_A_FORK = re.compile(rb"\bmanagement\b|\b(?:Set|Map)\s*\.\s*(?:of|copyOf|<|\*)|toUnmodifiable[SM]")


class Jdk(Toolchain):
    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        """Keeps for the run the options that are for `Launcher`, and says whether it needs a new JVM."""
        for_jvm = [option for option in plan.options if option == "-ea"]
        if NOT_A_JUDGE not in plan.options:
            for_jvm.append("-DONLINE_JUDGE=true")
        return plan._replace(
            options=tuple(option for option in plan.options if option not in ("-ea", NOT_A_JUDGE)),
            run_options=(*for_jvm, f"-Demberjudge.entry={os.path.basename(plan.entry)}"),
            starts_cold=any(map(_SHOWS_A_FORK.search, plan.files.values())),
        )


def find(recipe: Recipe, folder: Path) -> Jdk:
    """The recipe's libraries are jars, or folders of them."""
    home = Path(located(recipe.command[0])).resolve().parent.parent
    machine = str(home / "lib/server/libjvm.so")
    javac = [str(home / "bin/javac"), *(f"-J{option}" for option in (*TUNING, COMPILER_TUNING))]
    # Not every JDK has the file `release`.
    said = ask([*javac, "-version"], with_stderr=True) if os.path.exists(machine) else ""
    release = re.search(r"^javac ((\d+)[\d.]*)", said, re.MULTILINE)
    if not release or int(release[2]) < _OLDEST_VERSION:
        raise OSError(
            f"it is not part of a HotSpot JDK {_OLDEST_VERSION} or later. "
            "Put the bin folder of one first on PATH, before any version manager's scripts"
        )
    archive = folder / "javac.jsa"
    if int(release[2]) >= _OLDEST_VERSION_THAT_ARCHIVES:
        # The classes that this run loads are kept ready parsed, which saves a third of each compile.
        javac.append(f"-J-XX:ArchiveClassesAtExit={archive}")
    sources = map(str, Path(__file__).with_name("jvm").glob("*.java"))
    ask([*javac, *JAVAC_OPTIONS, "-d", str(folder), *sources], folder=folder)

    jars = [str(jar) for each in recipe.libraries for jar in _jars(Path(existing(each)))]
    options = (*_OPTIONS, f"-Djava.class.path={':'.join([str(folder), *jars])}")
    shared = [f"-XX:SharedArchiveFile={archive}"] if archive.exists() else []
    compiling = (*options, *_COMPILER_MEMORY, COMPILER_TUNING, *shared)
    # The JVM loads more of the system's libraries as it needs them.
    system = {os.path.dirname(path) for path in with_libraries([machine]) if "/libc." in path}
    reads = [
        str(home),
        *jars,
        *system,
        *with_libraries([machine]),
        *(str(home / each) for each in _SETTINGS),
    ]
    reads += [os.path.realpath(home / each) for each in _SETTINGS]
    running = (
        *options,
        *_MEMORY,
        f"-Demberjudge.report=/proc/self/fd/{REPORT_FD}",
        f"-Demberjudge.exceptions= {' '.join(EXCEPTIONS)} ",
    )
    arguments = (
        EXECUTABLE,
        ":".join(jars),
        "{sources}",
        "--",
        *JAVAC_OPTIONS,
        *recipe.command[1:],
        "{options}",
    )
    return Jdk(
        version=release[1],
        build=((machine, *compiling, "emberjudge/Compiler", *arguments),),
        build_rehearsal=(*compiling, "emberjudge/Rehearsal", "build", *JAVAC_OPTIONS),
        build_reads=reads,
        suffixes=(".java",),
        run=(machine, *running, "emberjudge/Launcher", "{options}", PROGRAM),
        run_rehearsal=(*running, "emberjudge/Rehearsal", "run"),
        run_reads=reads,
        is_jvm=True,
        sizes=_sizes,
        own_ms=200,
        # A quarter is for the collector's stack, which a long linked list fills.
        own_mb=lambda memory_mb: min(memory_mb // 4, _LARGEST_YOUNG_MB) + memory_mb // 4 + _OWN_MB,
    )


def _jars(path: Path) -> list[Path]:
    return sorted(path.glob("*.jar")) if path.is_dir() else [path]


def _sizes(memory_mb: int) -> Mapping[str, int]:
    """The old generation alone is as large as the limit, since one array must fit in one generation."""
    young_kb = min(memory_mb * 256, _LARGEST_YOUNG_MB * 1024)
    stack_kb = min(memory_mb, _LARGEST_STACK_MB) * 1024
    return {"heap_kb": memory_mb * 1024 + young_kb, "young_kb": young_kb, "stack_kb": stack_kb}
