"""Finds what a Python source imports, in linear time and without parsing it: the source is hostile."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# Comments and strings are matched too, so that nothing inside them is. One that is never closed still
# matches, or each of its quotes would start a new search.
_TOKEN = re.compile(
    r"""
    \#[^\r\n]*
    | '''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*(?:''')?
    | \"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*(?:\""")?
    | '[^'\\\r\n]*(?:\\(?:\r\n|.)[^'\\\r\n]*)*'?
    | "[^"\\\r\n]*(?:\\(?:\r\n|.)[^"\\\r\n]*)*"?
    | from(?<![\w.]from)\b[ \t]*(?P<package>[\w.]+)(?:[ \t]|\\\r?\n)+import\b
    | import(?<!\wimport)[ \t](?P<modules>(?:[\w., \t]|\\\r?\n)*)
    | (?:__import__|import_module)\(\s*(?=['"](?P<named>\w+))
    """,
    re.VERBOSE | re.DOTALL,
)
_FIRST_NAMES = re.compile(r"(?:^|,)[\s\\]*(\w+)")


class Import(NamedTuple):
    package: str
    is_certain: bool  # its statement begins a line, so it lies in no `try`, `if` or function


def imports_in(source: str) -> Iterator[Import]:
    """Yields the top-level package of each absolute import."""
    for token in _TOKEN.finditer(source):
        if token.lastgroup:
            is_certain = not token.start() or source[token.start() - 1] in "\r\n\ufeff"
            for name in _FIRST_NAMES.finditer(token[token.lastgroup]):
                yield Import(name[1], is_certain)
