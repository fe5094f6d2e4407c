"""Reduces a source to the tokens that renaming, comments and layout leave unchanged."""

import functools
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, String, is_token_subtype

from judge.similarity import Source

MAX_TOKENS = 10_000
_LEXING_CPU_S = 1.0  # a lexer takes quadratic time on some texts
_ANY_STRING = '"'
_DEFINING = ("auto", "func", "function")  # the lexers miss the function that follows


class Token(NamedTuple):
    text: str
    line: int
    is_name: bool  # the author chose it, and could choose another


class _Role(Enum):
    REMARK = auto()
    STRING = auto()
    DEFINITION = auto()
    NAME = auto()
    OTHER = auto()


_ROLES = {  # the first that fits holds
    Comment: _Role.REMARK,
    String.Doc: _Role.REMARK,
    String: _Role.STRING,
    Name.Function: _Role.DEFINITION,
    Name.Class: _Role.DEFINITION,
    Name: _Role.NAME,
}


@functools.cache
def _role_of(kind: Any) -> _Role:
    return next((role for wider, role in _ROLES.items() if is_token_subtype(kind, wider)), _Role.OTHER)


def tokens_of(source: Source) -> list[Token]:
    """Returns the tokens, or of a very long source the first ones. For the main thread only.

    A name that is only ever called, and never defined, is a library's. It cannot be changed, so it is kept.
    """
    tokens: list[Token] = []
    chosen: set[str] = set()
    line, counted_to = 1, 0
    lexer = get_lexer_by_name(source.lexer)
    with suppress(TimeoutError), _cpu_limit(_LEXING_CPU_S):
        for position, kind, text in lexer.get_tokens_unprocessed(source.text + "\n"):
            role = _role_of(kind)
            text = _ANY_STRING if role is _Role.STRING else text.strip()
            if text in ("", "\\") or role is _Role.REMARK:
                continue
            if tokens and tokens[-1].is_name and text != "(":
                chosen.add(tokens[-1].text)
            if role is _Role.DEFINITION or (tokens and tokens[-1].text in _DEFINING):
                chosen.add(text)
            if text == _ANY_STRING and tokens and tokens[-1].text == _ANY_STRING:
                continue
            line += source.text.count("\n", counted_to, position)
            counted_to = position
            tokens.append(Token(text, line, role in (_Role.NAME, _Role.DEFINITION)))
            if len(tokens) == MAX_TOKENS:
                break
    chosen.update(token.text for token in tokens[-1:])
    return [Token(text, line, is_name and text in chosen) for text, line, is_name in tokens]


@contextmanager
def _cpu_limit(seconds: float) -> Iterator[None]:
    """Raises TimeoutError by a signal, since nothing else interrupts a regular expression."""

    def expire(*_: object) -> None:
        raise TimeoutError

    signal.signal(signal.SIGVTALRM, expire)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
