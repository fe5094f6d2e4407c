"""Leaves a program's comments and its author's name out, so that it can be kept as a known mistake."""

import ast
import builtins
import keyword
import re
from collections.abc import Iterable

from judge.languages import language_named
from judge.model.problem import tidy_text

# Whatever begins also ends, at the end of the text if need be, so no match backtracks.
_COMMENT = r"(?P<comment> //[^\n]*+ | /\*.*?(?:\*/|\Z) )"
_QUOTED = r""" "(?:\\.|[^"\n])*+"? | '(?:\\.|[^'\n])*+'? """
_IN_C = rf"""
    (?P<comment> //(?:\\\n|[^\n])*+ | /\*.*?(?:\*/|\Z) )
    | (?:u8|[uUL])?R"(?P<mark>[^\s()\\]{{0,16}})\(.*?(?:\)(?P=mark)"|\Z)
    | "{{3}}\s*?\n(?:\\.|.)*?(?:"{{3}}|\Z)
    | {_QUOTED} | \d(?:'?\w)*+ | \w++
    """
_PIECES = {  # by family: comments, and what may look like one
    **dict.fromkeys(("c", "cpp", "java"), _IN_C),
    "javascript": rf"{_COMMENT} | {_QUOTED} | `(?:\\.|[^`])*+`? | \\.",
    "go": rf"{_COMMENT} | {_QUOTED} | `[^`]*+`?",
    "rust": rf"""{_COMMENT} | b?r(?P<mark>\#{{0,16}})".*?(?:"(?P=mark)|\Z) | "(?:\\.|[^"])*+"?
        | '\\?.' | \w++""",
}
# Some people are called Max or Long, and their programs need those words.
_RESERVED = {
    *(word.casefold() for word in (*keyword.kwlist, *dir(builtins))),
    *("char", "double", "long", "main", "math", "short", "std", "sys", "void"),
}
_SHORTEST_NAME = 3  # in ASCII letters; a shorter word is more likely to be a variable
_DISTINCTIVE_LENGTH = 6  # from which a number may be a name, and a full name is found inside other words


def anonymous(source: str, language: str, names: Iterable[str]) -> str:
    """The same program without comments, docstrings or these names. Empty if it cannot be parsed."""
    source = tidy_text(source)
    family = language_named(language).family
    if family in _PIECES:
        return _without_names(_c_like_code(source, _PIECES[family]), names)
    return _without_names(_python_code(source), names) if language_named(language).is_python else ""


class _WithoutBareStrings(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list) and block:
                setattr(node, field, [each for each in block if not _is_bare_string(each)] or [ast.Pass()])
        return super().generic_visit(node)


def _is_bare_string(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant | ast.JoinedStr)


def _python_code(source: str) -> str:
    try:
        return ast.unparse(_WithoutBareStrings().visit(ast.parse(source))) + "\n"
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # another Python ran it, or it is too deep
        return ""


def _c_like_code(source: str, pieces: str) -> str:
    code = re.sub(pieces, lambda piece: " " if piece["comment"] else piece[0], source, flags=re.X | re.S)
    return "".join(line.rstrip() + "\n" for line in code.split("\n") if line.strip())


def _without_names(code: str, names: Iterable[str]) -> str:
    """Each spelling gets a stand-in of its own, so that two variables do not become one."""
    patterns = {pattern for name in names for pattern in _spellings(name)}
    stand_ins: dict[str, str] = {}

    def stand_in(found: re.Match[str]) -> str:
        if found[0].isdigit():  # a student number, which may be a seed
            return "1"
        return stand_ins.setdefault(found[0], f"pupil{len(stand_ins) + 1}")

    longest_first = "|".join(sorted(patterns, key=lambda pattern: (-pattern.count("?+"), pattern)))
    return re.sub(longest_first, stand_in, code, flags=re.IGNORECASE) if patterns else code


def _spellings(name: str) -> Iterable[str]:
    """Patterns for the whole name, its words in either order and however joined, and for each word."""
    words = re.findall(r"[^\W_]+", name)
    for parts in (words, words[::-1], *([word] for word in words)):
        joined, pattern = "".join(parts), "[ _.-]?+".join(parts)
        if joined.casefold() in _RESERVED or len(joined) < 2:
            continue
        if joined.isdigit():
            if len(joined) >= _DISTINCTIVE_LENGTH:
                yield rf"(?<![\d.]){pattern}(?!\d)"
        elif not joined.isascii() or (len(parts) > 1 and len(joined) >= _DISTINCTIVE_LENGTH):
            yield pattern
        elif len(joined) >= _SHORTEST_NAME:
            yield rf"(?<![a-z]){pattern}(?![a-z])"
