"""Describes the languages whose programs are started with `exec`, after a confined build."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from judge.sandbox.model import Limits, Program, Raised


@dataclass(frozen=True)
class Native:
    """A language that GCC builds into one static executable. It is plain data."""

    name: str
    compiler: tuple[str, ...]  # the driver and its options, such as ("g++", "-O2")
    suffixes: tuple[str, ...]  # of the files to compile; a lone source gets the first
    self_test: str  # given "1 2", prints 3
    libraries: tuple[str, ...] = ("-lm",)
    header: str | None = None  # to precompile, such as "bits/stdc++.h"


@dataclass(frozen=True)
class Managed:
    """A language whose programs run on a virtual machine that is started anew for each case.

    Each command is one process, which may have threads. Its first word is an absolute path.
    """

    name: str
    version: str
    reads: tuple[str, ...]  # the files and folders that it needs, besides the system's shared libraries
    entry: Callable[[str], str]  # names the file of a lone source
    build: Callable[[str, Sequence[str]], Sequence[str]]  # the command for an entry and all the files' names
    run: Callable[[Program, Limits], Sequence[str]]  # the command, to which a run's arguments are added
    self_test: str  # given "1 2", prints 3
    archive: str | None = None  # a zip file in which a run finds all that the build made
    environment: Mapping[str, str] = field(default_factory=dict)
    error_line: str = r"^{entry}:(\d+):"  # finds the first error in the build's messages
    # Reads a failed run's stderr, which the program can forge. The type "MemoryError" means MLE.
    raised: Callable[[Program, bytes], Raised | None] = lambda program, stderr: None
