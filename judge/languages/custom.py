"""A language that an operator describes in the settings."""

import os
import re
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from judge.languages.language import Language
from judge.languages.probing import ask, existing, located, with_libraries
from judge.model.strict import StrictModel
from judge.sandbox.toolchain import OUT_OF_MEMORY, PROGRAM, Command, Recipe, Toolchain

_Words = Annotated[tuple[str, ...], Field(min_length=1)]
_FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.+-]*$")]
_NO_MEMORY = re.compile(rb"out of memory|not enough memory|OutOfMemoryError|NoMemoryError", re.IGNORECASE)


class CustomLanguage(StrictModel):
    """docs/reference/languages.md explains each field, and `judge.sandbox.toolchain` the placeholders."""

    title: str | None = None
    entry: Annotated[str, StringConstraints(pattern=r"^\w+\.\w+$")]
    build: tuple[_Words, ...] = ()
    product: _FileName | None = None
    run: _Words = (PROGRAM,)
    reads: tuple[str, ...] = ()
    environment: dict[Annotated[str, StringConstraints(pattern=r"^\w+$")], str] = Field({})
    self_test: str
    starter: str = ""
    build_time_limit_s: int = Field(10, ge=1, le=600)
    extra_time_ms: int = Field(0, ge=0, le=60_000)
    extra_memory_mb: int = Field(0, ge=0, le=4096)

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        if self.product and not self.build:
            raise ValueError("a product needs a build that makes it")
        if self.run[0] == PROGRAM and not self.product:
            raise ValueError("give either the product that its build makes, or the command to run it with")
        if not any(PROGRAM in word for word in self.run):
            raise ValueError(f"run must name {PROGRAM}")
        return self

    def language(self, name: str) -> Language:
        command = next(each for each in (self.run, *self.build) if each[0] != PROGRAM)[:1]
        return Language(
            name=name,
            title=self.title or name,
            family=name,
            endings=(PurePath(self.entry).suffix,),
            entry=self.entry,
            icpc_codes=(name,),
            editor_mode="text",
            lexer=_lexer_for(self.entry),
            skeleton=self.starter,
            command=command,
            install=f"install {command[0]}",
            runtime=lambda name, command: Recipe(
                name, entry=self.entry, self_test=self.self_test, command=tuple(command), find=self._find
            ),
            is_compiled=bool(self.product),
            error_line=re.compile(self._place),
        )

    @property
    def _place(self) -> str:
        """Finds a line as most tools name it: `a.rb:4`, `a.pas(4,2)` or `a.pl line 4`."""
        return rf"""{re.escape(self.entry)}(?:[:(]|["',]{{0,2}} (?:on )?line )(\d{{1,9}})"""

    def _find(self, recipe: Recipe, folder: Path) -> Toolchain:
        *build, run = commands = [_absolute(each) for each in (*self.build, self.run)]
        named = [existing(each) for each in (*self.reads, *recipe.libraries)]
        programs = [each[0] for each in commands if each[0] != PROGRAM] + list(filter(os.path.isfile, named))
        files = with_libraries(programs)
        # A program may load more of the system's libraries, and what is built needs them as the shell does.
        system = [path for path in with_libraries(["/bin/sh"]) if ".so" in path]
        reads = [*files, *named, *system, *(os.path.dirname(path) for path in system if "/libc." in path)]
        path = ":".join(dict.fromkeys([*map(os.path.dirname, programs), "/usr/bin", "/bin"]))
        environment = {"PATH": path, "LANG": "C.UTF-8", **self.environment}
        return Toolchain(
            version=_version_of(programs[0]),
            build=tuple(build),
            build_reads=reads,
            build_environment=environment,
            build_ms=1000 * self.build_time_limit_s,
            suffixes=(PurePath(self.entry).suffix,),
            product=self.product,
            run=run,
            run_reads=reads,
            run_environment=environment,
            looks_for_itself=None if run[0] == PROGRAM else re.compile(b""),  # we cannot tell
            own_ms=self.extra_time_ms,
            own_mb=lambda memory_mb: self.extra_memory_mb,
            failures={OUT_OF_MEMORY: _NO_MEMORY, "error": re.compile(self._place.encode())},
            failed_line=re.compile(self._place.encode()),
        )


def _absolute(command: Command) -> Command:
    return command if command[0] == PROGRAM else (located(command[0]), *command[1:])


def _version_of(program: str) -> str:
    said = ""
    for option in ("--version", "-version", "-v"):
        with suppress(OSError):
            said = said or ask([program, option], timeout_s=10, with_stderr=True)
    return found[0] if (found := re.search(r"\d+(\.\d+)+", said)) else "unknown"


def _lexer_for(entry: str) -> str:
    from pygments.lexers import find_lexer_class_for_filename  # slow to import

    lexer = find_lexer_class_for_filename(entry)
    return str(lexer.aliases[0]) if lexer and lexer.aliases else "text"
