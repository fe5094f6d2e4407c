"""Links ahead of need the part of a language's static libraries that nearly every program takes.

Picking some 400 small objects out of archives is most of a link. The linker gets them as one instead, before
the same archives. A source that defines one of its names is built in the plain way: either it fails to link,
or `is_overruled` says so.
"""

import shlex
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from judge.languages.probing import ask
from judge.sandbox.toolchain import EXECUTABLE, Command

C_SYMBOLS = ("__libc_start_main", "printf", "puts", "__isoc99_scanf", "qsort")
CPP_SYMBOLS = ("_ZSt3cin", "_ZNSt8ios_base4InitC1Ev")

# GCC's start files define these, and so do objects of libc's that must stay out. The references get other
# names, which the last link leads back.
_OF_START_FILES = ("__dso_handle", "_dl_relocate_static_pie")
LAST_LINK = tuple(f"--defsym=__wrap_{name}={name}" for name in _OF_START_FILES)
_MERGED = (".text", ".rodata", ".data.rel.ro", ".data", ".bss", ".gcc_except_table")
_SCRIPT = "SECTIONS {{ {} /DISCARD/ : {{ *(.gnu.warning.* .llvm*) }} }}".format(
    " ".join(f"{name} : {{ *({name} {name}.*) }}" for name in _MERGED)
)
_SECTION, _SYMBOL = struct.Struct("4xI16xQQI20x"), struct.Struct("IBxH16x")  # of a 64-bit ELF file
_SYMBOL_TABLE, _GLOBAL = 2, 1
_LONGEST_NAME = 256


def prelink(driver: str, product: Path, symbols: Iterable[str], inputs: Sequence[str]) -> None:
    """Makes one object of all that these symbols need. Raises OSError if the host's linker cannot."""
    (script := product.with_suffix(".ld")).write_text(_SCRIPT)
    options = [*(f"--undefined={name}" for name in symbols), *(f"--wrap={name}" for name in _OF_START_FILES)]
    options += ["-r", "--strip-debug", "--discard-all", "--force-group-allocation", f"--script={script}"]
    linker = ask([driver, "-print-prog-name=ld"]).strip()
    ask([linker, *options, "--start-group", *inputs, "--end-group", "-o", str(product)])
    script.unlink()


def require_to_work(commands: Iterable[Sequence[str]], environment: Mapping[str, str], folder: Path) -> None:
    """Builds a program of ours in the quick way, and runs it. Raises OSError if either fails."""
    for command in (*commands, [str(folder / EXECUTABLE)]):
        ask(command, {**environment, "TMPDIR": str(folder)}, folder=folder)
    (folder / EXECUTABLE).unlink()


def firm_names(runtime: Path) -> frozenset[bytes]:
    """Returns the names for which a runtime's definition would win over a weak one."""
    try:
        return frozenset(name for name, is_weak in _definitions(runtime.read_bytes()) if not is_weak)
    except (ValueError, IndexError, struct.error) as error:
        raise OSError(f"{runtime} is no object of 64 bits") from error


def is_overruled(compiled: bytes, firm: frozenset[bytes]) -> bool:
    """Whether the runtime might silently replace a definition, such as an inline `rand` or `operator new`."""
    try:
        return any(name in firm for name, _ in _definitions(compiled))
    except (ValueError, IndexError, struct.error):
        return True


def _definitions(elf: bytes) -> Iterator[tuple[bytes, bool]]:
    """Yields the start of each name that an object gives to others, and whether it is weak."""
    if not elf.startswith(b"\x7fELF\2"):
        raise ValueError
    start, count = struct.unpack_from("40xQ12xH", elf)
    sections = [_SECTION.unpack_from(elf, start + index * _SECTION.size) for index in range(count)]
    ((_, offset, size, link),) = (section for section in sections if section[0] == _SYMBOL_TABLE)
    for name, info, section in _SYMBOL.iter_unpack(elf[offset : offset + size]):
        if section and (binding := info >> 4):
            first = sections[link][1] + name
            yield elf[first : first + _LONGEST_NAME].partition(b"\0")[0], binding != _GLOBAL


def link_arguments(command: Command) -> list[str]:
    """Returns what GCC's command would give its linker, with each library's path in place of a search."""
    said = ask([*command, "-###"], with_stderr=True)
    last = "".join([line for line in said.splitlines() if line.startswith(" ")][-1:])
    words = shlex.split(last.replace(" -L ", " -L"))[1:]
    folders = [Path(word[2:]) for word in words if word.startswith("-L")]

    def path_of(library: str) -> str:
        paths = (folder / f"lib{library}.a" for folder in folders)
        if found := next(filter(Path.exists, paths), None):
            return str(found)
        raise OSError(f"there is no lib{library}.a")

    kept = (word for word in words if not word.startswith(("-L", "-fuse-ld")))
    return [path_of(word[2:]) if word.startswith("-l") else word for word in kept]


def archives_in(arguments: Iterable[str]) -> list[str]:
    return [word for word in arguments if word.endswith(".a")]
