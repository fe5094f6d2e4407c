"""Reads the text of C and the languages like it, for hints, in linear time.

It is no parser, and may miss things.
"""

import re

# One that is never closed still matches, or each of its openings would start a new search.
_COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|(?P<literal>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)')""", re.DOTALL
)
_WITH_BACKTICKS = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)|(?P<literal>"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|`[^`]*`?)""",
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"[ \t]*#[ \t]*(if|endif)")


def without_comments(source: str) -> str:
    return _COMMENT_OR_LITERAL.sub(lambda found: found["literal"] or " ", source)


def without_literals(source: str, *, backticks: bool = False) -> str:
    """Returns the source with no comments, and with each string or character emptied.

    With `backticks`, as in Go and JavaScript, each of the three quotes begins a string.
    """
    pieces = _WITH_BACKTICKS if backticks else _COMMENT_OR_LITERAL
    return pieces.sub(lambda found: '""' if found["literal"] else " ", source)


def sure_code(source: str) -> str:
    """Returns what is compiled whatever macros are defined: no comments, and nothing inside an `#if`."""
    kept, depth = [], 0
    for line in without_comments(source).splitlines():
        if directive := _DIRECTIVE.match(line):
            depth += 1 if directive[1] == "if" else -1
        elif depth <= 0:
            kept.append(line)
    return "\n".join(kept)
