"""Markdown with $math$ into HTML that is safe to put in a page.

markdown-it escapes raw HTML, math-core makes MathML, and nh3 then keeps only the tags listed here.
The result has no inline styles: the few that tables and formulas need become the classes in STYLE_CLASSES.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from typing import Any, cast
from urllib.parse import unquote

import nh3
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from math_core import LatexError, LatexToMathML

from judge.packages.images import PDF, SHOWN_ENDINGS
from judge.packages.markdown import TooCostlyError, check_time, image_target, new_parser, parse

MAX_FORMULA_CHARS = 4000
MAX_HTML_CHARS = 4 * 1024 * 1024

STYLE_CLASSES = {
    "text-align:left": "align-left",
    "text-align:center": "align-center",
    "text-align:right": "align-right",
    "padding-left:0": "flush-left",
    "padding-right:0": "flush-right",
    "padding-left:1em": "gap-left",
    "width:50%": "width-half",
    "width:100%": "width-full",
    **{
        f"border-{side}:0.05emsolidcurrentcolor": f"rule-{side}"
        for side in ("top", "right", "bottom", "left")
    },
}

_HTML_TAGS = """
    p br hr h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code em strong s a img span div
    table thead tbody tr th td sup section object
"""
_MATH_TAGS = """
    math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover
    mmultiscripts mprescripts mtable mtr mtd mstyle mpadded mphantom menclose
"""
_MATH_ATTRIBUTES = """
    class display displaystyle scriptlevel mathvariant mathcolor stretchy symmetric largeop movablelimits
    form lspace rspace minsize maxsize accent accentunder linethickness width height depth voffset
    columnspan notation
"""
_CLEANER = nh3.Cleaner(
    tags={*_HTML_TAGS.split(), *_MATH_TAGS.split()},
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "title"},
        "object": {"type", "data", "aria-label"},
        "ol": {"start"},
        **{tag: {"class"} for tag in ("code", "span", "div", "th", "td")},
        **{tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH_TAGS.split()},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)
_FORMULAS = LatexToMathML(
    macros={"mbox": r"\text{#1}"}, max_expansions=100, fancy_error=False, allow_unreliable_rendering=True
)
_SIDE_BY_SIDE = re.compile(r"(?<=,)\s*\\q?quad(?![a-zA-Z])")
# Browsers may break a line after any formula, which would start the next line with a comma.
_BEFORE_PUNCTUATION = re.compile(
    r'<span class="math inline"><math>(?:(?!</math>).)*</math></span>[,.:;!?)，。：；、！？）]+'
)


def render_markdown(text: str, image_base: str = "") -> str:
    """Safe HTML. Relative image names get `image_base` in front; other images show as their description.

    A text that would take too long to render shows as its source.
    """
    env = {"image_base": image_base}
    try:
        html = _styles_to_classes(_html(parse(_MARKDOWN, text, env), env))
        return _CLEANER.clean(_BEFORE_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html))
    except (TooCostlyError, RecursionError):
        return f"<pre>{escape(text)}</pre>"


def _html(tokens: list[Token], env: EnvType) -> str:
    """Render piece by piece, since references and macros can make a short text expand greatly."""
    renderer, size, pieces = cast(RendererHTML, _MARKDOWN.renderer), 0, []
    for index, token in enumerate(tokens):
        if token.type == "inline":
            piece = _html(token.children or [], env)
        else:
            piece = renderer.rules.get(token.type, renderer.renderToken)(
                tokens, index, _MARKDOWN.options, env
            )
        pieces.append(piece)
        size += len(piece)
        check_time(env)
        if size > MAX_HTML_CHARS:
            raise TooCostlyError
    return "".join(pieces)


def _formula(latex: str, options: dict[str, Any]) -> str:
    # A macro with parameters can multiply a formula's length at each use.
    if len(latex) <= MAX_FORMULA_CHARS and not re.search(r"(?<!\\)#\s*\d|\\\\#", latex):
        is_block = options["display_mode"]
        # Browsers break no formula, so those that stand side by side are set apart, for a phone to wrap.
        # A cut inside braces or an environment leaves parts that are refused, and the whole is tried next.
        for parts in (_SIDE_BY_SIDE.split(latex) if is_block else [latex], [latex]):
            with suppress(LatexError):
                return "".join(
                    _FORMULAS.convert_with_local_state(each, displaystyle=is_block) for each in parts
                )
    return f'<code class="math-error">{escape(latex)}</code>'


def _image(
    self: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    token = tokens[index]
    name = image_target(token)
    parts = re.split(r"[/\\]", unquote(name))
    if ":" in name or {"", ".."}.intersection(parts) or not name.lower().endswith(SHOWN_ENDINGS):
        return escape(self.renderInlineAsText(token.children, options, env))
    if name.lower().endswith(PDF):  # with a link, since browsers on phones show no PDF within a page
        address, label = escape(env["image_base"] + name), escape(parts[-1])
        viewer = f'<object type="application/pdf" data="{address}" aria-label="{label}"></object>'
        return f'<span class="pdf"><a href="{address}">{label}</a>{viewer}</span>'
    token.attrs["src"] = env["image_base"] + name
    return self.image(tokens, index, options, env)


def _styles_to_classes(html: str) -> str:
    def convert(match: re.Match[str]) -> str:
        styles = match[2].replace(" ", "").split(";")
        classes = " ".join(STYLE_CLASSES[style] for style in styles if style in STYLE_CLASSES)
        colour = re.search(r"(?<![-\w])color: ?(#\w+)", match[2])
        return (
            match[1]
            + (f' class="{classes}"' if classes else "")
            + (f' mathcolor="{colour[1]}"' if colour else "")
        )

    return re.sub(r'(<[a-z][^<>]*?) style="([^"<>]*)"', convert, html)


_MARKDOWN = new_parser(_formula)
_MARKDOWN.add_render_rule("image", _image)
# A page shows several texts, whose footnotes' ids would clash, so these are numbers and not links.
_MARKDOWN.add_render_rule(
    "footnote_ref", lambda _, tokens, at, *__: f"<sup>[{tokens[at].meta['id'] + 1}]</sup>"
)
_MARKDOWN.add_render_rule("footnote_anchor", lambda *_: "")
