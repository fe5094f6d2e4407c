"""What the judge knows about one programming language."""

import importlib.util
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judge.model.messages import Message
from judge.sandbox.model import RunResult
from judge.sandbox.runtimes import DEFAULT_LANGUAGE, Runtime

_NOTHING = re.compile("(?!)")


class Probe(NamedTuple):
    """Another build of a failed program, which ends in a known way where it makes a suspected mistake."""

    source: str
    options: tuple[str, ...]
    hints: Mapping[int, Message]  # by exit code


@dataclass(frozen=True, kw_only=True)
class Language:
    """One entry of the table. Only `is_installed` looks at the host, so the rest holds on any machine."""

    name: str
    title: str
    family: str  # languages of one family share their syntax; it is the name of the first of them
    endings: tuple[str, ...]
    entry: str  # what a source of one file is called
    keeps_entry: bool = False  # other judges would compile that file under no other name
    icpc_codes: tuple[str, ...]  # what problem.yaml may call it; an export writes the first
    editor_mode: str
    lexer: str  # the name that Pygments knows
    skeleton: str = ""  # the starter code of a problem that brings none

    command: tuple[str, ...]  # the interpreter or compiler, and its options
    modules: tuple[str, ...] = ()  # what the server's own Python must have installed
    install: str  # tells an operator how to get what is missing
    runtime: Callable[[str, Sequence[str]], Runtime]  # from a name and a command, with a self-test
    is_compiled: bool = True  # or else other judges take its syntax errors for runtime errors
    client_options: re.Pattern[str] | None = None  # each word that a client may add to a build

    telltale: re.Pattern[str] = _NOTHING  # finds what only a source of this family has
    subsets: tuple[str, ...] = ()  # the families whose sources it can compile too
    older: tuple[str, ...] = ()  # the entries for earlier standards, the latest first
    error_line: re.Pattern[str]  # its first group is the line that a compiler's message names
    # Each is given the source too: on a runtime error, on a wrong output, and on the compiler's message.
    advise: Callable[[RunResult, str], Message | None] = lambda run, source: None
    advise_on_output: Callable[[bytes, str], Message | None] = lambda output, source: None
    advise_on_compiling: Callable[[str, str], Message | None] = lambda message, source: None
    prompt: re.Pattern[str] = _NOTHING  # its group `text` is printed just before something is read
    probe: Callable[[str, bool], Probe | None] = lambda source, names_files: None

    @property
    def is_python(self) -> bool:
        return self.family == DEFAULT_LANGUAGE

    def is_installed(self) -> bool:
        return bool(shutil.which(self.command[0])) and all(map(importlib.util.find_spec, self.modules))

    def line_named_in(self, message: str) -> int | None:
        """Returns the line of the source that a compile error points to, if it points to one."""
        found = self.error_line.search(message)
        return int(found[1]) if found else None
