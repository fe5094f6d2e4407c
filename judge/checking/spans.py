"""Finds where one part of a value stands in its JSON text, so that it can be marked."""

import ast
import json
import re

_INDEX = re.compile(r"""\[(\d+|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')\]""")
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


def span_of(text: str, path: str) -> tuple[int, int] | None:
    """Returns where the part at a path such as `result[1]['a']` starts and ends, if the text has it whole."""
    try:
        indexes = list(map(ast.literal_eval, _INDEX.findall(path)))
        start = _skip(text, 0)
        for index in indexes:
            start = _start_of_item(text, start, index)
        return (start, _DECODER.raw_decode(text, start)[1]) if indexes else None
    except (ValueError, SyntaxError, RecursionError):
        return None


def _start_of_item(text: str, start: int, index: int | str) -> int:
    if not text.startswith("[" if isinstance(index, int) else "{", start):
        raise ValueError(index)
    at = _skip(text, start + 1)
    for _ in range(index) if isinstance(index, int) else ():
        at = _read(text, at)[1]
    while isinstance(index, str):
        key, at = _read(text, at)
        if key == index:
            break
        at = _read(text, at)[1]
    return at


def _read(text: str, start: int) -> tuple[object, int]:
    value, end = _DECODER.raw_decode(text, start)
    return value, _skip(text, end)


def _skip(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start
