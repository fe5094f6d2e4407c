"""Languages that GCC builds into a static executable, and what their compiler says about itself.

The driver `g++` only starts other programs, and a tree of processes cannot be bounded without cgroups. So
the driver is asked once what it would start, and a build runs those commands itself, one at a time.
"""

import marshal
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import pairwise
from pathlib import Path

from judge.sandbox.inside.protocol import MARSHAL_VERSION
from judge.sandbox.model import Limits, Program, Raised, RunResult, SandboxError
from judge.sandbox.runtimes import Runtime

Command = tuple[str, ...]

INPUT = "input.placeholder"  # stands for the files that a step reads
_STDOUT = "/proc/self/fd/1"  # where it writes

# The fastest first. Their options keep each to one process, one thread and the folders that we name.
# Given a path, mold and lld would write a file beside it, and rename that.
_LINKERS = {
    "ld.gold": ("-nostdlib",),
    "ld.mold": ("--no-fork", "--no-threads", "-o", "-"),
    "ld.lld": ("--threads=1", "-o", "-"),
    "ld": (),
}
# Only the start of a compiler's messages is kept, and the first error must be in it.
_QUIET = ("-w", "-fmax-errors=5", "-fdiagnostics-color=never")
# The stack has room beyond the memory limit, so that untouched parts of it are free and the watcher sees
# endless recursion before the kernel does.
STACK_FACTOR = 2
_UNCAUGHT_BAD_ALLOC = b"terminate called after throwing an instance of 'std::bad_alloc'"
# The launcher looks at a program as it exits. A signal can interrupt that call, and libc would not retry.
_RETRYING_EXIT = """
#include <sys/syscall.h>
long syscall(long, ...);
void __wrap__exit(int status) { for (;;) syscall(SYS_exit_group, status); }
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
_LOADER_CACHE = "/etc/ld.so.cache"


@dataclass(frozen=True)
class Native(Runtime):
    """A language that is compiled to machine code. It is plain data, so an operator can add one."""

    executable: str = sys.executable  # of the launcher
    libraries: tuple[str, ...] = ()
    exceptions: frozenset[str] = frozenset({"MemoryError"})
    _: KW_ONLY
    compiler: Command  # the driver and its options, such as ("g++", "-O2")
    dialect: str  # what the driver's option -x calls it
    suffixes: tuple[str, ...]  # of the files to compile
    header: str | None = None  # the one to precompile, such as "bits/stdc++.h"

    def launch(self, program: Program, limits: Limits) -> tuple[Program, Limits]:
        return replace(program, code=launch_code(STACK_FACTOR * limits.memory_bytes)), limits

    def settle(self, run: RunResult, limits: Limits, allowed: Limits) -> RunResult:
        if run.exit_code == -signal.SIGABRT and _UNCAUGHT_BAD_ALLOC in run.stderr:
            return run._replace(raised=Raised("MemoryError", None))
        return run


def launch_code(stack_bytes: int) -> bytes:
    """Returns what the launcher takes in place of a Python program's code."""
    return marshal.dumps(stack_bytes, MARSHAL_VERSION)


@dataclass(frozen=True)
class Toolchain:
    version: str
    driver: Command  # with every option that a source is compiled with
    compile: Command
    assemble: Command
    link: Command
    support: bytes  # an object file to be linked into every program
    folders: list[str]  # of its headers and libraries, as it spells them
    programs: list[str]  # what the three commands execute and load


def toolchain_of(language: Native) -> Toolchain:
    try:
        return _probe(language)
    except subprocess.CalledProcessError as error:
        reason = error.stdout.strip().partition("\n")[0]
    except (OSError, subprocess.TimeoutExpired, ValueError) as error:
        reason = str(error)
    raise SandboxError(f"Language {language.name} cannot use {language.compiler[0]}: {reason}")


def filled(command: Command, inputs: Sequence[str]) -> list[str]:
    """Returns the command with these files in place of its placeholder."""
    return [word for each in command for word in (inputs if each == INPUT else [each])]


def ask(command: Sequence[str]) -> str:
    """Returns all that a trusted program of the host prints, in English."""
    return subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"PATH": os.environ.get("PATH", os.defpath)},
        text=True,
        check=True,
        timeout=60,
    ).stdout


def _probe(language: Native) -> Toolchain:
    driver = (_located(language.compiler[0]), *language.compiler[1:], *_QUIET)
    # The source's own folder comes last, so that no file in it can pass for a system header.
    compile_ = _planned(driver, "-idirafter", ".", "-S", "-x", language.dialect, INPUT)
    assemble = _planned(driver, "-c", "-x", "assembler", INPUT)
    search = ask([*driver, "-E", "-v", "-x", language.dialect, os.devnull]).partition("search starts here")[2]
    headers = re.findall(r"^ (/.*)", search.partition("End of search list")[0], re.MULTILINE)
    link, libraries = _link_command(driver)
    programs = [compile_[0], assemble[0], link[0]]
    return Toolchain(
        version=ask([driver[0], "-dumpfullversion", "-dumpversion"]).strip(),
        driver=driver,
        compile=compile_,
        assemble=assemble,
        link=link,
        support=_support(driver[0]),
        folders=list(dict.fromkeys([*headers, *libraries])),
        programs=[*programs, *_loaded_by(programs), _LOADER_CACHE],
    )


def _link_command(driver: Command) -> tuple[Command, list[str]]:
    """Returns the linker's own command, and the folders of its libraries. The driver would use a wrapper."""
    planned = _planned(driver, "-static", "-s", "-fno-use-linker-plugin", INPUT, "-lm", "-pthread")
    # It is an error to search a folder that a build cannot read. A folder may be the word after its -L.
    options = [
        word
        for before, word in pairwise(planned)
        if word != "--build-id" and before != "-L" and not word.startswith("-L")
    ]
    names = {f"lib{word[2:]}.a" for word in options if word.startswith("-l")}
    found = {name: ask([*driver, f"-print-file-name={name}"]).strip() for name in names}
    archives = {name: path for name, path in found.items() if os.path.isabs(path)}
    if "libstdc++.a" in archives and _WEAK_THREADS in Path(archives["libstdc++.a"]).read_bytes():
        options += [f"--undefined={function}" for function in _THREAD_FUNCTIONS.split()]
    folders = sorted(set(map(os.path.dirname, archives.values())))
    name, linker = _fastest_linker(driver)
    search = [f"-L{folder}" for folder in folders]
    return (linker, "--wrap=_exit", *search, *options, *_LINKERS[name]), folders


def _fastest_linker(driver: Command) -> tuple[str, str]:
    """Returns a linker's name and path. A compiler that brings its own may be too new for the host's."""
    usual = ask([*driver, "-print-prog-name=ld"]).strip()
    beside = os.path.dirname(os.path.realpath(usual)) if os.path.isabs(usual) else None
    for name in _LINKERS:
        if name != "ld" and (found := shutil.which(name, path=beside)):
            return name, _located(found)
    return "ld", _located(usual)


def _support(driver: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, product = Path(folder, "exit.c"), Path(folder, "exit.o")
        source.write_text(_RETRYING_EXIT)
        ask([driver, "-c", "-x", "c", str(source), "-o", str(product)])
        return product.read_bytes()


def _planned(driver: Command, *arguments: str) -> Command:
    """Returns the one command that the driver would start for these arguments."""
    printed = ask([*driver, "-###", *arguments, "-o", _STDOUT])
    commands = [shlex.split(line) for line in printed.splitlines() if line.startswith(" ")]
    if len(commands) != 1:
        raise ValueError("it does not compile, assemble and link with one command each, as GCC does")
    program, *options = commands[0]
    return _located(program), *options


def _located(program: str) -> str:
    if found := shutil.which(program):
        return str(Path(found).absolute())
    raise ValueError(f"{program} is not installed")


def _loaded_by(programs: Sequence[str]) -> list[str]:
    """Returns the shared libraries of these programs, and their loader."""
    try:
        listing = ask(["ldd", *programs])
    except subprocess.CalledProcessError as error:
        listing = error.stdout  # one of them is static
    return list(dict.fromkeys(re.findall(r"\s(/\S+) \(0x", listing)))
