"""The much used part of <bits/stdc++.h>, and the names by which a source shows that it needs the rest.

Even from a precompiled header, GCC instantiates anew every template that the header's own functions use.
Two thirds of that work is for threads, file systems, regular expressions and special functions.
"""

import re
from collections.abc import Iterator

_HEADERS = """
    algorithm any array bit bitset cassert cctype cerrno cfenv cfloat chrono cinttypes climits cmath complex
    cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator limits list
    map memory numbers numeric optional queue random ranges set span sstream stack string tuple unordered_map
    unordered_set valarray variant vector
"""
_SINCE = {201703: ("any", "optional", "variant"), 202002: ("bit", "numbers", "ranges", "span")}
_STANDARDS = {name: year for year, names in _SINCE.items() for name in names}
# The macro is the guard of the special functions, which <cmath> would include.
TEXT = "#define _GLIBCXX_BITS_SPECFUN_H\n" + "".join(
    f"#if __cplusplus >= {_STANDARDS.get(name, 0)}\n#include <{name}>\n#endif\n" for name in _HEADERS.split()
)

_TOKEN = re.compile(
    r"""^#.*|"(?:[^"\\\n]|\\.)*"\w*|\d[\w'.]*|'(?:[^'\\\n]|\\.)*'|\w+|::|[(){};]""", re.MULTILINE
)
_WORD = re.compile(rb"\w+")


def rare_names(whole: str, common: str) -> set[str]:
    """Takes both headers as `-E -dD` prints them. A namespace that differs counts by its own name."""
    paths = {*_names(whole)} ^ {*_names(common)}
    return {next((name for name in path if name != "std"), "") for path in paths}


def suffices_for(source: bytes, rare: frozenset[bytes]) -> bool:
    """Whether the source means the same without the rest. It must not get at that by pasting or including."""
    words = _WORD.findall(source)
    is_plain = words.count(b"include") == 1 and not any(each in source for each in (b"##", b"%:", b"??="))
    return is_plain and rare.isdisjoint(words)


def _names(code: str) -> Iterator[tuple[str, ...]]:
    """Yields each macro, and each word that stands directly in a namespace, after that one's path."""
    scopes: list[tuple[str, ...] | None] = [()]  # None within a class, a function or brackets
    inline: set[str] = set()
    opening: list[str] = []  # the words since the last statement
    for token in _TOKEN.findall(code):
        scope = scopes[-1]
        if token[0] == "#":
            if token.startswith("#define "):
                yield (token[8:].replace("(", " ").split()[0],)
        elif token in ")}":
            scopes.pop()
        elif token == "(":
            scopes.append(None)
        elif scope is None:
            if token == "{":
                scopes.append(None)
        elif token in "{;":
            if token == "{":
                scopes.append(_scope_opened_by(opening, scope, inline))
            opening = []
        else:
            if token.isidentifier() and opening[-1:] != ["::"]:
                yield (*scope, token)
            opening.append(token)


def _scope_opened_by(words: list[str], outer: tuple[str, ...], inline: set[str]) -> tuple[str, ...] | None:
    if "namespace" in words[:2]:
        name = "".join(words[words.index("namespace") + 1 :][:1])
        if words[0] == "inline":
            inline.add(name)
        return outer if name in inline or not name else (*outer, name)
    is_linkage = len(words) == 2 and words[0] == "extern"
    return outer if is_linkage or ("enum" in words and "class" not in words) else None
