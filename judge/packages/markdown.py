"""Parses a problem's Markdown within bounds, so that pages and readers agree on what a text shows."""

import re
import time
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, emphasis, strikethrough
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from judge.model.problem import Text

MAX_MARKDOWN_CHARS = 256 * 1024
MAX_PARAGRAPH_CHARS = 10_000  # markdown-it can need memory quadratic in this
MAX_CPU_SECONDS = 1.0  # for one text
MAX_PROBLEM_CPU_SECONDS = 20.0  # for all the texts of a problem

_BAR = "\0"  # stands in for a bar within a formula; markdown-it has replaced any that the text had
_FORMULA = re.compile(r"(?<![\\\d])\$(?!\s)[^$]+(?<!\s)\$(?!\d)")

_InlineRule = Callable[[StateInline, bool], bool]


class TooCostlyError(Exception):
    """A text passed a bound. A page shows such a text as its source."""


class ShownImages(NamedTuple):
    names: set[str]
    is_complete: bool  # false if a text was too costly to parse, and so added no names


def new_parser(render_formula: Callable[[str, dict[str, Any]], str] | None = None) -> MarkdownIt:
    """CommonMark with tables, strikethrough, footnotes and $math$. Raw HTML is text; comments are hidden."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True, renderer=render_formula
    )
    parser.use(footnote_plugin, inline=False)
    parser.block.ruler.at("table", _table_with_formulas, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.before("html_block", "comment", _comment_block, {"alt": ["paragraph"]})
    parser.inline.ruler.before("html_inline", "comment", _inline_comment)
    parser.inline.ruler.at("emphasis", _without_spaces(emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", _without_spaces(strikethrough.tokenize))
    parser.core.ruler.push("join_lines", _join_lines)
    return watched(parser)


def watched(parser: MarkdownIt) -> MarkdownIt:
    """The same parser, which `parse` can now stop at its bounds."""
    parser.inline.ruler.before("text", "watchdog", _watchdog)
    parser.block.ruler.before(
        "table", "watchdog", _watchdog, {"alt": ["paragraph", "reference", "blockquote", "list"]}
    )
    return parser


def parse(parser: MarkdownIt, text: str, env: EnvType) -> list[Token]:
    """The tokens of a text, or TooCostlyError. It starts the clock in `env` that `check_time` reads."""
    if len(text) > MAX_MARKDOWN_CHARS:
        raise TooCostlyError
    env["deadline"] = time.thread_time() + MAX_CPU_SECONDS
    try:
        return parser.parse(text, env)
    except RecursionError as error:
        raise TooCostlyError from error


def check_time(env: EnvType) -> None:
    if time.thread_time() > env["deadline"]:
        raise TooCostlyError


def fenced(text: str, language: str = "") -> str:
    """A block of code that shows this text, whatever it holds."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = text.strip("\n")
    return f"{fence}{language}\n{lines}\n{fence}\n"


def image_target(image: Token) -> str:
    """Where an image token points, percent-encoded."""
    return str(image.attrs["src"]).removeprefix("./")


def shown_images(texts: Iterable[Text]) -> ShownImages:
    """The images that these texts show in any locale. A name in code, a formula or a link shows nothing."""
    names, is_complete = set[str](), True
    all_texts = {"deadline": time.thread_time() + MAX_PROBLEM_CPU_SECONDS}
    for markdown in (each for text in texts for each in text.values() if "![" in each):
        try:
            check_time(all_texts)
            inlines = (token for block in parse(_PARSER, markdown, {}) for token in block.children or ())
            names.update(unquote(image_target(token)) for token in inlines if token.type == "image")
        except TooCostlyError:
            is_complete = False
    return ShownImages(names, is_complete)


def _table_with_formulas(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A table in which a bar within a formula, as in `$|x|$`, does not end the cell."""
    source, known = state.src, len(state.tokens)
    if "masked" not in state.env:
        lines = (_FORMULA.sub(_mask_bars, line) if "|" in line else line for line in source.split("\n"))
        state.env["masked"] = "\n".join(lines)
    state.src = state.env["masked"]
    try:
        is_table = table(state, start, end, silent)
    finally:
        state.src = source
    for token in state.tokens[known:]:
        token.content = token.content.replace(_BAR, "|")
    return is_table


def _mask_bars(formula: re.Match[str]) -> str:
    """A lone bar between two dollars, as in `|$|$|`, is the table's own."""
    return formula[0] if formula[0] == "$|$" else re.sub(r"(?<!\\)\|", _BAR, formula[0])


def _comment_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Passes over an HTML comment that has its lines to itself, blank ones included."""
    first = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith("<!--", first):
        return False
    close = state.src.find("-->", first, state.eMarks[end - 1])
    last = start + state.src.count("\n", first, max(close, first))
    if close < 0 or state.src[close + 3 : state.eMarks[last]].strip():
        return False
    if not silent:
        state.line = last + 1
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    close = state.src.find("-->", state.pos, state.posMax) if state.src.startswith("<!--", state.pos) else -1
    if close >= 0:
        state.pos = close + 3
    return close >= 0


def _without_spaces(rule: _InlineRule) -> _InlineRule:
    """Lets a rule's `*` or `~~` work in scripts that put no spaces between words.

    CommonMark wants a space after a closing marker that follows punctuation, so `**注意：**这里` would not be
    bold. Beside an East Asian character, a marker opens or closes unless it faces a space.
    """

    def tokenize(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.delimiters)
        if not rule(state, silent):
            return False
        before = state.src[start - 1] if start else " "
        after = state.src[state.pos] if state.pos < state.posMax else " "
        # Underscores keep their stricter rule, which protects names such as max_len.
        if state.src[start] != "_" and (_is_east_asian(before) or _is_east_asian(after)):
            for delimiter in state.delimiters[known:]:
                delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
        return True

    return tokenize


def _join_lines(state: StateCore) -> None:
    """Drops a line end between Chinese or Japanese characters, where a browser would show a space."""
    for block in state.tokens:
        # Emphasis and links put no characters between their neighbours.
        shown = [
            each
            for each in block.children or ()
            if not each.nesting and (each.content or each.type != "text")
        ]
        for before, token, after in zip(shown, shown[1:], shown[2:], strict=False):
            if token.type == "softbreak" and before.type == after.type == "text":
                pair = before.content[-1], after.content[0]
                # Korean does put spaces between words.
                if all(_is_east_asian(each) and "HANGUL" not in unicodedata.name(each, "") for each in pair):
                    token.type = "text"


def _is_east_asian(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F", "H")


def _watchdog(state: StateBlock | StateInline, *_: object) -> bool:
    """A parsing rule that never matches. It comes first, so the clock is read at every step."""
    check_time(state.env)
    if isinstance(state, StateInline) and len(state.src) > MAX_PARAGRAPH_CHARS:
        raise TooCostlyError
    return False


_PARSER = new_parser()
