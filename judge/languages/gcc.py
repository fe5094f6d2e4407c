"""Finds how GCC builds a static executable on this host, for C and C++, and links one for Rust."""

import logging
import os
import re
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from judge.languages import prelinking
from judge.languages.header import PrecompiledHeader
from judge.languages.probing import ask, cache_folder, located, with_libraries
from judge.sandbox.toolchain import EXECUTABLE, OUT_OF_MEMORY, Command, Plan, Recipe, Toolchain, filled

# The fastest first. A build has one processor, so threads would only cost.
_LINKERS = {"gold": (), "mold": ("-Wl,--no-fork,--no-threads",), "lld": ("-Wl,--threads=1",)}
_NO_WARNINGS = "-w"
_OBJECT = "_solution.o"
_LARGEST_OBJECT_BYTES = 4 << 20  # that is read for its names
_WRAPS = ("--wrap=_exit", "--wrap=tmpfile")
# Only the start of a compiler's messages is kept, and the first error must be in it.
_QUIET = (_NO_WARNINGS, "-fmax-errors=5", "-fdiagnostics-color=never")
_BAD_ALLOC = re.compile(rb"terminate called after throwing an instance of 'std::bad_alloc'")
_OUT_OF_REACH = re.compile(r"relocation (overflow|truncated|\w+ .*out of range)")  # in each linker's words
_NOISE = re.compile(r"^collect2: error: ld returned.*|\bcc\w{6}\.o: ?", re.MULTILINE)
# It is linked into every program. The launcher looks at a program as it exits: a signal can interrupt that
# call, and libc would not retry. And libc's temporary files ignore TMPDIR.
_SUPPORT = """
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
long syscall(long, ...);
void __wrap__exit(int status) { for (;;) syscall(SYS_exit_group, status); }
FILE *__wrap_tmpfile(void) {
    int file = syscall(SYS_openat, AT_FDCWD, ".tmpfile", O_RDWR | O_CREAT | O_EXCL, 0600);
    return file < 0 || syscall(SYS_unlinkat, AT_FDCWD, ".tmpfile", 0) ? NULL : fdopen(file, "w+");
}
"""
# A libstdc++ that was built for glibc before 2.34, as conda's is, has this message. It refers to these
# functions weakly, so a static link would leave them out and std::thread would fail.
_WEAK_THREADS = b"Enable multithreading to use std::thread"
_THREAD_FUNCTIONS = """
    __pthread_key_create pthread_key_create pthread_key_delete pthread_getspecific pthread_setspecific
    pthread_create pthread_detach pthread_join pthread_once pthread_mutex_lock pthread_mutex_unlock
    pthread_cond_broadcast pthread_cond_destroy pthread_cond_signal pthread_cond_wait
    pthread_rwlock_rdlock pthread_rwlock_unlock pthread_rwlock_wrlock
"""

log = logging.getLogger(__name__)


class Linker(NamedTuple):
    """What GCC's driver needs in order to link."""

    program: str
    options: Command
    reads: list[str]
    environment: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Gcc(Toolchain):
    header: PrecompiledHeader | None
    common_part: PrecompiledHeader | None  # of that header
    quicker: tuple[Command, ...]  # for one source, if a runtime could be linked ahead
    runtime_names: frozenset[bytes]

    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        units = [
            text for name, text in plan.files.items() if name == plan.entry or name.endswith(self.suffixes)
        ]
        has_warnings = any(option.startswith(("-W", "-pedantic")) for option in plan.options)  # or errors

        def fitted(commands: Sequence[Command], header: Path | None) -> list[Command]:
            first = [word for word in commands[0] if not (has_warnings and word == _NO_WARNINGS)]
            return [(*first, *([f"-I{header}"] if header else [])), *commands[1:]]

        is_alone = len(plan.files) == 1 and not plan.beside
        common = self.common_part.folder_for(units, plan.options) if self.common_part and is_alone else None
        whole = self.header.folder_for(units, plan.options) if self.header else None
        # With fast or unsafe arithmetic, the driver links one more file.
        links_alike = len(units) == 1 and not re.search("fast|math", " ".join(plan.options))
        quicker = self.quicker if links_alike else ()
        return plan._replace(
            commands=fitted(self.build, whole), quicker=quicker and fitted(quicker, common or whole)
        )

    def accepts_quicker(self, read: Callable[[str, int], bytes]) -> bool:
        return not prelinking.is_overruled(read(_OBJECT, _LARGEST_OBJECT_BYTES), self.runtime_names)

    def explain(self, message: str) -> str:
        if _OUT_OF_REACH.search(message):
            return "error: the program's global arrays take more than 2 GB"
        return super().explain(message)

    def close(self) -> None:
        for header in filter(None, (self.header, self.common_part)):
            header.close()


def find(recipe: Recipe, folder: Path, *, dialect: str, suffixes: tuple[str, ...], header: str | None) -> Gcc:
    """`dialect` is what the option -x calls the language, and `header` the one to precompile."""
    compiling, linking = _sorted_options([*recipe.command[1:], *recipe.libraries])
    driver = (driver_of(recipe.command[0]), *compiling, *_QUIET)
    search = ask([*driver, "-E", "-v", "-x", dialect, os.devnull], with_stderr=True)
    headers = re.findall(r"^ (/.*)", search.partition("starts here")[2].partition("End of")[0], re.MULTILINE)
    compilers = [_program(driver, "cc1plus" if dialect == "c++" else "cc1"), _program(driver, "as")]
    programs = [driver[0], *filter(None, compilers)]
    linker = linker_of(driver)
    (folder / "support.c").write_text(_SUPPORT)
    ask([driver[0], "-x", "c", "-c", "support.c"], {"TMPDIR": str(folder)}, folder=folder)
    linking += ["-lm", "-lpthread", "-static", "-s", ",".join(["-Wl", *_WRAPS]), *linker.options]
    library = Path(ask([*driver, "-print-file-name=libstdc++.a"]).strip())
    if dialect == "c++" and library.is_absolute() and _WEAK_THREADS in library.read_bytes():
        linking += [f"-Wl,--undefined={function}" for function in _THREAD_FUNCTIONS.split()]
    cache = cache_folder("headers") if header else None
    named = [word.removeprefix("-L") for word in linking if word.startswith(("-L", "/"))]
    # The source's own folder comes last, so that no file in it can pass for a system header.
    compile_ = *driver, "{options}", "-idirafter", ".", "-x", dialect, "{sources}"
    linking = [str(folder / "support.o"), *linking, "-o", EXECUTABLE]
    environment = {"PATH": f"{linker.environment['PATH']}:{os.path.dirname(programs[-1])}"}
    quicker: tuple[Command, ...]
    try:
        link, runtime_names = _quick_link(driver, linking, dialect, folder)
        quicker = (*compile_, "-c", "-o", _OBJECT), (linker.program, *link)
        (folder / "trial").write_text("int main() { return 0; }")
        trial = [filled(command, {}, sources=["trial"], options=[]) for command in quicker]
        prelinking.require_to_work(trial, environment, folder)
    except OSError as error:
        log.info("Builds will be slower, since %s cannot link a runtime ahead: %s", driver[0], error)
        quicker, runtime_names = (), frozenset()
    precompile = (*driver, "-x", f"{dialect}-header")
    whole, part = (
        PrecompiledHeader(header, precompile, programs, cache, is_part) if header and cache else None
        for is_part in (False, True)
    )
    return Gcc(
        version=ask([driver[0], "-dumpfullversion", "-dumpversion"]).strip(),
        build=((*compile_, "-x", "none", *linking),),
        quicker=quicker,
        runtime_names=runtime_names,
        build_reads=[
            *headers,
            *named,
            *linker.reads,
            *with_libraries(programs),
            str(cache or folder),
        ],
        build_environment=environment,
        suffixes=suffixes,
        noise=_NOISE,
        failures={OUT_OF_MEMORY: _BAD_ALLOC},
        header=whole,
        common_part=part if dialect == "c++" and quicker else None,
    )


def _quick_link(
    driver: Command, linking: Sequence[str], dialect: str, folder: Path
) -> tuple[list[str], frozenset[bytes]]:
    """Makes a runtime in place of `linking[0]`. Returns the linker's arguments, and the runtime's names."""
    support, runtime = linking[0], folder / "runtime.o"
    symbols = prelinking.C_SYMBOLS + prelinking.CPP_SYMBOLS * (dialect == "c++")
    arguments = prelinking.link_arguments((*driver, *linking))
    if support not in arguments:
        raise OSError("it does not show how it links")
    prelinking.prelink(driver[0], runtime, symbols, [*_WRAPS, support, *prelinking.archives_in(arguments)])
    place = arguments.index(support)
    arguments[place : place + 1] = _OBJECT, str(runtime)
    return [*arguments, *prelinking.LAST_LINK], prelinking.firm_names(runtime)


def driver_of(command: str) -> str:
    """Returns GCC's own driver, for a command that may be a wrapper such as ccache."""
    named = re.search(
        r"^COLLECT_GCC=(/.*)", ask([found := located(command), "-v"], with_stderr=True), re.MULTILINE
    )
    return named[1] if named else found


def linker_of(driver: Command) -> Linker:
    """Chooses the fastest linker. A compiler that brings its own may be too new for the host's."""
    usual = ask([*driver, "-print-prog-name=ld"]).strip()
    beside = os.path.dirname(usual) if os.path.isabs(usual) else None
    faster = ((name, path) for name in _LINKERS if (path := shutil.which(f"ld.{name}", path=beside)))
    name, linker = next(faster, ("", usual))
    options = (f"-fuse-ld={name}", *_LINKERS[name]) if name else ()
    programs = [driver[0], *filter(None, [_program(driver, "collect2")]), located(linker)]
    # It is an error to search a folder that a build cannot read.
    searched = re.findall(r"^libraries: =(.*)", ask([*driver, "-print-search-dirs"]), re.MULTILINE)
    folders = _folders(":".join(searched).split(":"))
    return Linker(
        programs[-1],
        ("-fno-use-linker-plugin", "-Wl,--build-id=none", *options),
        [*folders, *with_libraries(programs)],
        {"PATH": os.path.dirname(programs[-1])},
    )


def _folders(paths: Iterable[str]) -> list[str]:
    return [path.rstrip("/") for path in paths if os.path.isdir(path)]


def _program(driver: Command, name: str) -> str | None:
    """Returns the program that the driver would start under this name, if it has one."""
    return shutil.which(ask([*driver, f"-print-prog-name={name}"]).strip())


def _sorted_options(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Returns those for compiling, and those for linking, which must follow the sources."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in ("-l", "-L", "-I", "-isystem"):
            joined[-1] += word
        else:
            joined.append(word)
    linking = [
        word for word in joined if word.startswith(("-l", "-L", "-Wl,")) or word.endswith((".a", ".o"))
    ]
    return [word for word in joined if word not in linking], linking
