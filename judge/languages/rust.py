"""Rust."""

import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from judge.languages import gcc, prelinking
from judge.languages.advice import (
    CONFINED,
    DIVIDED_BY_ZERO,
    END_OF_INPUT,
    FULL_WIDTH,
    NO_SUCH_LIBRARY,
    OUT_OF_BOUNDS,
)
from judge.languages.language import Language
from judge.languages.probing import ask, existing, located, with_libraries
from judge.model.messages import Message, msg
from judge.sandbox.model import RunResult
from judge.sandbox.toolchain import EXECUTABLE, OUT_OF_MEMORY, Command, Plan, Recipe, Toolchain, filled

_ENTRY = "solution.rs"
_SELF_TEST = """
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
}
"""
_EDITION = "--edition="
# An operator's and a client's options come later, and so win. The benchmarks give these to their cold runs.
OPTIONS = (
    f"{_EDITION}2021",
    "-Copt-level=2",
    "-Ccodegen-units=1",
    "-Ctarget-feature=+crt-static",
    "-Crelocation-model=static",
    "-Cstrip=symbols",
)


@dataclass(frozen=True, kw_only=True)
class Rustc(Toolchain):
    with_runtime: Command  # the options that add a runtime which was linked ahead

    def plan(self, plan: Plan, is_cancelled: Callable[[], bool]) -> Plan:
        """Keeps only the last edition that is named, since rustc refuses two."""
        words = [*self.build[0], *plan.options]
        last = [word for word in words if word.startswith(_EDITION)][-1]
        command = (*(word for word in words if not word.startswith(_EDITION)), last)
        quicker = [command + self.with_runtime] if self.with_runtime else []
        return plan._replace(commands=[command], quicker=quicker)


def _find(recipe: Recipe, folder: Path) -> Rustc:
    """The recipe's libraries are folders of compiled crates, such as Cargo's target/release/deps."""
    # The command is usually rustup's, which needs the user's environment and would download what is missing.
    environment = {**os.environ, "RUSTUP_AUTO_INSTALL": "0"}
    channel = [word for word in recipe.command[1:2] if word.startswith("+")]
    asking = [located(recipe.command[0]), *channel, "--print=sysroot", "--print=target-libdir"]
    root, standard = map(Path, ask(asking, environment).splitlines())
    rustc = str(root / "bin/rustc")
    # Conda's Rust brings a GCC of its own.
    driver = gcc.driver_of(str(next(root.glob("bin/*-conda-linux-gnu-gcc"), shutil.which("gcc") or "cc")))
    linker = gcc.linker_of((driver,))
    libraries = [existing(each) for each in recipe.libraries]
    crates = {
        path.stem.removeprefix("lib").partition("-")[0]: path
        for each in libraries
        for path in sorted(Path(each).glob("lib*.rlib"), key=os.path.getmtime)
    }
    options = [*OPTIONS, "-Awarnings", "--color=never", "--crate-type=bin", f"-Clinker={driver}"]
    options += [f"-Clink-arg={option}" for option in linker.options]
    options += [f"-Ldependency={each}" for each in libraries]
    options += [f"--extern={name}={path}" for name, path in crates.items()]
    own = " ".join(recipe.command[1 + len(channel) :]).replace("--edition ", _EDITION).split()
    options += own
    build = rustc, "--crate-name=solution", "{entry}", "-o", EXECUTABLE, *options
    with_runtime: Command = ()
    if not own:  # those options may call for another runtime
        with suppress(OSError):
            quicker = _prelinked(driver, standard, folder)
            (folder / "trial.rs").write_text("fn main() {}")
            trial = filled(build + quicker, {"entry": "trial.rs"})
            prelinking.require_to_work([trial], linker.environment, folder)
            with_runtime = quicker
    return Rustc(
        version=ask([rustc, "--version"]).split()[1],
        build=(build,),
        with_runtime=with_runtime,
        build_reads=[*with_libraries([rustc]), str(standard.parent), *linker.reads, *libraries],
        build_environment=linker.environment,
        suffixes=(".rs",),
        noise=re.compile(
            r"^(?:error: aborting due to|For more information about|Some errors have).*\n*", re.MULTILINE
        ),
        run_environment={"RUST_MIN_STACK": "{stack_bytes}"},
        sizes=lambda memory_mb: {"stack_bytes": 2 * min(memory_mb, 1024) << 20},
        failures={
            OUT_OF_MEMORY: re.compile(rb"memory allocation of \d+ bytes failed"),
            "panic": re.compile(rb" panicked at "),
        },
        failed_line=re.compile(rb" solution\.rs:(\d{1,9}):"),
    )


def _prelinked(driver: str, standard: Path, folder: Path) -> Command:
    """Makes a runtime of the standard library, and returns the options that link it before all crates."""
    crates = [str(path) for path in sorted(standard.glob("*.rlib")) if "panic_abort" not in path.name]
    system = prelinking.archives_in(prelinking.link_arguments((driver, "-static", "-lm", "-lpthread")))
    prelinking.prelink(driver, folder / "runtime.o", ["rust_eh_personality"], [*crates, *system])
    (library := folder / "libruntime.a").write_text(f'INPUT("{folder}/runtime.o")')  # rustc asks for one
    library.chmod(0o644)
    last = ",".join(["-Clink-arg=-Wl", "--no-gc-sections", "-O0", *prelinking.LAST_LINK])
    return f"-Lnative={folder}", "-lruntime", last


NOT_PARSED = msg(
    "hint_rust_parse",
    "parse() was given something that is not a number of its type. Trim the line first, "
    "and check for negative or large values.",
)
_BY_MESSAGE = {
    re.compile(rb"index out of bounds|(index|start|end) \d+ (is )?out of (range|bounds)"): OUT_OF_BOUNDS,
    re.compile(rb"attempt to (divide by|calculate the remainder with a divisor of) zero"): DIVIDED_BY_ZERO,
    re.compile(rb"Parse(Int|Float)Error \{ kind: Empty"): END_OF_INPUT,
    re.compile(rb"Parse(Int|Float)Error"): NOT_PARSED,
    re.compile(rb"kind: PermissionDenied"): CONFINED,
}
_FIRST_ERROR = re.compile(r"^error(?:\[\w+\])?: (.*)", re.MULTILINE)
_FULL_WIDTH = re.compile(r"unknown start of token: \\u\{(a0|20..|30..|ff..)\}")
_NO_CRATE = re.compile(
    r"can't find crate for|(?:undeclared|unlinked|missing) crate|cannot find module or crate"
)


def _advise(run: RunResult, source: str) -> Message | None:
    return next((hint for words, hint in _BY_MESSAGE.items() if words.search(run.stderr)), None)


def _advise_on_compiling(message: str, source: str) -> Message | None:
    if not (first := _FIRST_ERROR.search(message)):
        return None
    if _FULL_WIDTH.match(first[1]):
        return FULL_WIDTH
    # A module of the standard library that lacks its `use` gets the same words, so the quoted line decides.
    told = message[first.start() :].partition("\nerror")[0]
    is_import = re.search(r"^ *\d+ \| *(use|extern crate) (?!std::)", told, re.MULTILINE)
    return NO_SUCH_LIBRARY if is_import and _NO_CRATE.search(told) and "use std::" not in told else None


RUST = Language(
    name="rust",
    title="Rust",
    family="rust",
    endings=(".rs",),
    entry=_ENTRY,
    icpc_codes=("rust",),
    editor_mode="rust",
    lexer="rust",
    skeleton=(
        "use std::io::{self, Read};\n\nfn main() {\n    let mut input = String::new();\n"
        "    io::stdin().read_to_string(&mut input).unwrap();\n    \n}\n"
    ),
    command=("rustc",),
    install="install the package rustc, or Rust by rustup, and gcc",
    runtime=lambda name, command: Recipe(
        name, entry=_ENTRY, self_test=_SELF_TEST, command=tuple(command), find=_find
    ),
    client_options=re.compile(
        r"--test|--edition=20\d\d|--cfg=\w{1,60}|-[AWD][a-z_-]{1,60}"
        r"|-C(opt-level=[0-3sz]|(overflow-checks|debug-assertions)(=[a-z]{1,5})?|target-cpu=native)",
        re.ASCII,
    ),
    telltale=re.compile(r"^fn main\(\)|^use std::", re.MULTILINE),
    error_line=re.compile(r"^ *--> solution\.rs:(\d{1,9}):", re.MULTILINE),
    advise=_advise,
    advise_on_compiling=_advise_on_compiling,
    prompt=re.compile(r'print(?:ln)?!\("(?P<text>[^"{\\\n]{3,200})"\);[^{}]{0,200}read_line'),
)
