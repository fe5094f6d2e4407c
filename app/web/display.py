"""Texts into HTML: Markdown, highlighted source, and outputs with their first difference marked."""

import re
import threading
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import pygments
from cachetools import LRUCache, cached
from markupsafe import Markup, escape
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.token import Text

from app.web.markup import render_markdown
from judge.checking.spans import span_of
from judge.languages import language_named
from judge.model.problem import tidy_text
from judge.model.results import Difference, ValueDifference

_CACHED_CHARACTERS = 16 * 1024 * 1024
_HIGHLIGHT_CPU_SECONDS = 0.25
_SHOWN_CHARACTERS = 64 * 1024
_SHOWN_LINES = 2000
_LINE = '<span class="line">'
_TOKEN = re.compile(r"\S+", re.ASCII)


def _cache() -> LRUCache[Any, Markup]:
    return LRUCache(_CACHED_CHARACTERS, lambda html: max(len(html), 4096))


def image_base(slug: str) -> str:
    return f"/api/v1/problems/{slug}/images/"


@cached(_cache(), lock=threading.Lock())
def markdown(text: str, slug: str) -> Markup:
    return Markup(render_markdown(text, image_base(slug)))


@cached(_cache(), lock=threading.Lock())
def highlighted(source: str, language: str) -> Markup:
    """Returns the source as HTML, with a span for each line."""
    tokens = _tokens(tidy_text(source).removesuffix("\n") + "\n", language)
    html = pygments.format(tokens, HtmlFormatter(nowrap=True))
    return Markup("".join(f"{_LINE}{line}\n</span>" for line in html.split("\n")[:-1]))


def with_marked_lines(html: Markup, numbers: Iterable[int]) -> Markup:
    """Marks some lines of what `highlighted` returned, counted from 1."""
    starts = dict.fromkeys(numbers, '<span class="line is-marked">')
    lines = enumerate(str(html).split(_LINE)[1:], 1)
    return Markup("".join(starts.get(number, _LINE) + line for number, line in lines))


def _tokens(source: str, language: str) -> Iterator[tuple[Any, str]]:
    """The lexer takes quadratic time on some texts, so what is left after a while stays plain."""
    lexer = get_lexer_by_name(language_named(language).lexer)
    deadline = time.thread_time() + _HIGHLIGHT_CPU_SECONDS
    for position, kind, text in lexer.get_tokens_unprocessed(source):
        if time.thread_time() > deadline:
            yield Text, source[position:]
            return
        yield kind, text


def excerpt(text: str) -> str:
    """The start of a long output. A browser takes seconds to lay out a megabyte of short lines."""
    return "".join(text[:_SHOWN_CHARACTERS].splitlines(keepends=True)[:_SHOWN_LINES])


def mark_difference(expected: str, output: str, difference: Difference | None) -> tuple[Markup, Markup]:
    """Both texts. Their lines may break differently, so the place is found by counting tokens."""
    if difference is None:
        return escape(expected), escape(output)
    lines = (expected if difference.got is None else output).split("\n")
    index = sum(len(_TOKEN.findall(line)) for line in lines[: difference.line - 1]) + difference.token - 1
    return _mark(expected, index, difference.expected), _mark(output, index, difference.got)


def mark_value(text: str, difference: ValueDifference | None) -> Markup:
    if not (difference and (span := span_of(text, difference.path))):
        return escape(text)
    return Markup("{}<mark>{}</mark>{}").format(text[: span[0]], text[slice(*span)], text[span[1] :])


def _mark(text: str, index: int, token: str | None) -> Markup:
    """Marks nothing if the token is not there, as when the text was cut before it."""
    found = next(islice(_TOKEN.finditer(text), index, None), None)
    if token is None or found is None or not found[0].startswith(token.rstrip("\ufffd")):
        return escape(text)
    return Markup("{}<mark>{}</mark>{}").format(text[: found.start()], found[0], text[found.end() :])
