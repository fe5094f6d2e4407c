"""Statements in HTML, or in Markdown with some HTML, into our Markdown."""

import base64
import hashlib
import html
import re
from typing import Any
from urllib.parse import quote

import nh3
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.images import shown_ending
from judge.packages.markdown import MAX_MARKDOWN_CHARS, TooCostlyError, fenced, parse, watched
from judge.packages.package import Package
from judge.packages.tree import File

MAX_HTML_BYTES = 32 * limits.MIB  # with the images that it holds
_MAX_MARKUP_CHARS = limits.MIB
_MAX_TAGS = 20_000

_KEPT_TAGS = nh3.ALLOWED_TAGS | {"math", "annotation", "tfoot", "section"}
_KNOWN_TAGS = _KEPT_TAGS | {"font", "big", "script", "style", "html", "head", "body", "label", "o:p"}
_NUMBERS = {"start": "[0-9]{1,9}", "colspan": "[0-9]{1,2}"}  # attributes that the converter counts with
_CLEANER = nh3.Cleaner(
    tags=_KEPT_TAGS,
    attributes={
        "a": {"href"},
        "img": {"src", "alt"},
        "ol": {"start"},
        "td": {"colspan"},
        **{tag: {"class"} for tag in ("span", "code")},
    },
    attribute_filter=lambda _, name, value: (
        value if re.fullmatch(_NUMBERS.get(name, "(?s).*"), value) else None
    ),
    url_schemes={"http", "https", "mailto", "file"},
)
_TAG = re.compile(r"<(?:/?([a-z][\w:]{0,30})(\s[^<>=]{0,200}=[^<>]{0,5000})?\s{0,9}/?>|(!--))?", re.I)
_EMBEDDED = re.compile(r"data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=\r\n]+)")
# Written as an image, what a page embeds is shown if it is a PDF, and is otherwise warned of.
_FRAME = re.compile(r"<(?:iframe|embed|object|video|audio)\s[^<>]{0,999}?\b(?:src|data)=", re.I)
_FRAME_END = re.compile(r"</(?:iframe|embed|object|video|audio)>", re.I)
_SCRIPT_FORMULA = re.compile(r"<script type=.math/tex(; mode=display)?.>([\s\S]{0,4000}?)</script>")
_FORMULA = re.compile(
    r"\$\$([^$]{1,4000})\$\$|\\\[([\s\S]{1,2000}?)\\\]|\\\(([\s\S]{1,1000}?)\\\)|\$([^$]{1,1000})\$(?!\d)"
)
# Raised and lowered text is marked like this until the letters before it are known.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_WITH_SCRIPTS = re.compile(
    rf"(?:(?:\d[\d.]{{0,30}}+|[A-Za-z]{{1,30}}+){{0,3}}+{_OPEN}[^{_CLOSE}]*{_CLOSE})+\d*"
)
_CODE_OR_ELEMENT = re.compile(
    r"(?P<ticks>`{1,20}+)[^`]{0,2000}(?P=ticks)|\$[^$]{1,2000}\$|<(?:img|br)\b[^<>]{0,2000}>"
    r"|(?:(?<![\w.])[A-Za-z0-9.]{1,30}(?=<su[bp]>))?"
    r"<(?P<tag>su[bp]|b|strong|i|em|u|s|font|span|a|code|center)(?:\s[^<>=]{0,99}=[^<>]{0,999})?>"
    r".{0,500}?</(?P=tag)>",
    re.I | re.A,
)
_BLOCKS = watched(MarkdownIt("commonmark")).disable("inline")


class Statements:
    """Converts one problem's texts, and adds to its package the images that they hold."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._images: dict[str, str] = {}  # their names in the package, by the address that a text uses

    def add_image(self, encoded: str, address: str = "") -> str:
        """Takes an image in Base64, and returns its name."""
        try:
            data = base64.b64decode(encoded)
        except ValueError:
            data = b""
        name = f"image-{hashlib.sha256(data).hexdigest()[:12]}{shown_ending(data) or ''}"
        self._package.add(name, File.of(data))
        if address:
            self._images[address] = name
        return name

    def from_html(self, text: str) -> str:
        _check_size(text := self._without_embedded_images(text), _MAX_MARKUP_CHARS)
        text = _SCRIPT_FORMULA.sub(_as_delimited, text)
        text = _FRAME.sub("<img src=", _FRAME_END.sub("", text))
        text = _TAG.sub(_tag_or_text, text.replace(_OPEN, "").replace(_CLOSE, ""))
        if "<" not in text:  # plain text, whose lines mean something
            text = text.strip().replace("\n", "<br>")
        _check_size(text, _MAX_MARKUP_CHARS)
        try:
            markdown = _Converter(self._images).convert(_CLEANER.clean(text))
        except RecursionError:
            raise statement_too_large() from None
        return _WITH_SCRIPTS.sub(_as_formula, markdown).strip()

    def from_markdown(self, text: str) -> str:
        """Converts the HTML in it, which our pages would show as text. Code and formulas stay as they are."""
        _check_size(text := self._without_embedded_images(text), MAX_MARKDOWN_CHARS)
        try:
            blocks = parse(_BLOCKS, text, {}) if "<" in text else []
        except TooCostlyError:
            raise statement_too_large() from None
        lines = text.split("\n")
        for token in reversed(blocks):
            if token.map and token.type in ("html_block", "inline"):
                source = "\n".join(lines[slice(*token.map)])
                if token.type == "html_block" and not token.level:
                    lines[slice(*token.map)] = [self.from_html(source), ""]
                else:
                    lines[slice(*token.map)] = [_CODE_OR_ELEMENT.sub(self._inline, source)]
        text = "\n".join(lines)
        return re.sub(r"(?<=\]\()[^()\s]+", lambda found: self._images.get(found[0], found[0]), text).strip()

    def _inline(self, found: re.Match[str]) -> str:
        if found[0][0] in "`$":
            return found[0]
        # A hard line break would end a row of a table.
        return self.from_html(found[0]).replace("\n", " ") or " "

    def _without_embedded_images(self, text: str) -> str:
        if text.count(";base64,") > _MAX_TAGS:
            raise statement_too_large()
        return _EMBEDDED.sub(lambda found: self.add_image(found[1]), text)


class _Converter(MarkdownConverter):
    def __init__(self, images: dict[str, str]) -> None:
        super().__init__(heading_style="atx", bullets="-", table_infer_header=True, autolinks=False)
        self._images = images

    def escape(self, text: str, parent_tags: set[str]) -> str:
        pieces, position = [], 0
        for found in _FORMULA.finditer(text):
            dollars = "$$" if found[1] or found[2] else "$"
            latex = " ".join(next(filter(None, found.groups())).split())
            pieces += [_escaped(text[position : found.start()]), dollars + latex + dollars if latex else ""]
            position = found.end()
        return "".join(pieces) + _escaped(text[position:])

    def convert_img(self, el: Any, text: str, parent_tags: set[str]) -> str:
        address = el.get("src", "").strip()
        target = quote(self._images.get(address, address), safe="/:%?=&")
        return f"![{_escaped(' '.join(el.get('alt', '').split()))}]({target})" if target else ""

    def convert_pre(self, el: Any, text: str, parent_tags: set[str]) -> str:
        if "pre" in parent_tags:
            return text
        classes = " ".join(el.code.get("class", ())) if el.code else ""
        language = re.search(r"\blanguage-(\w+)", classes)
        return "\n\n" + fenced(text.strip("\n"), language[1] if language else "") + "\n" if text else ""

    def convert_span(self, el: Any, text: str, parent_tags: set[str]) -> str:
        """KaTeX leaves a formula's source beside two renderings of it."""
        if "katex" not in el.get("class", ()):
            return text
        if source := el.find("annotation"):
            return f"${source.get_text().strip()}$"
        hidden, visible = (el.find(class_=f"katex-{kind}") for kind in ("mathml", "html"))
        if not (hidden and visible) or hidden.find(class_="katex-html"):  # unclosed, so prose follows in it
            return text
        # An editor has dropped the MathML's tags, so the source follows the characters that are shown.
        shown, both = re.sub(r"[\s\u200b]", "", visible.get_text()), hidden.get_text().strip()
        is_split = sorted(both[: len(shown)]) == sorted(shown) and both[len(shown) :]
        return f"${both[len(shown) :]}$" if is_split else _escaped(shown)

    def convert_sup(self, el: Any, text: str, parent_tags: set[str]) -> str:
        sign = "^" if el.name == "sup" else "_"
        if not (content := el.get_text().strip()):
            return text
        if "_noformat" in parent_tags:
            return f"{sign}{content}"
        latex = re.sub(r"[{}%#&_$]", r"\\\g<0>", content.replace("\\", ""))
        return f"{_OPEN}{sign}{{{latex}}}{_CLOSE}"

    convert_sub = convert_sup


def statement_too_large() -> ProblemError:
    return ProblemError(msg("statement_too_large", "the statement is too long, or too deeply nested"))


def _check_size(text: str, most_chars: int) -> None:
    if len(text) > most_chars or text.count("<") > _MAX_TAGS:
        raise statement_too_large()


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    text = re.sub(r"[\\`*_\[\]$|~]|&(?=#?\w+;)|<(?=[A-Za-z/!])", r"\\\g<0>", text)
    text = re.sub(r"(?m)^([ \t]*)([-+=>#])", r"\1\\\2", text)
    return re.sub(r"(?m)^([ \t]*\d+)([.)])(?=\s|$)", r"\1\\\2", text)


def _tag_or_text(found: re.Match[str]) -> str:
    """Authors write `a<b` and `vector<int>` unescaped, and a parser would lose them as tags."""
    is_markup = found[2] or found[3] or (found[1] or "").lower() in _KNOWN_TAGS or _is_mathml(found[1])
    return found[0] if is_markup else html.escape(found[0], quote=False)


def _is_mathml(tag: str | None) -> bool:
    return bool(tag and re.fullmatch(r"semantics|m(i|n|o|row|su[bp]|subsup|frac|sqrt|text|t[rd]|over)", tag))


def _as_delimited(found: re.Match[str]) -> str:
    return html.escape(f"\\[{found[2]}\\]" if found[1] else f"\\({found[2]}\\)")


def _as_formula(found: re.Match[str]) -> str:
    return "$" + found[0].replace(_OPEN, "").replace(_CLOSE, "") + "$"
