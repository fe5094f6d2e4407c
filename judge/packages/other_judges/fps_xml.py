"""Splits FPS's XML into items, in one pass and with little memory.

Each element's text goes to a temporary file as it arrives, and is then a `File` like those of a zip.
"""

import codecs
import html
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import IO, NamedTuple
from xml.parsers import expat

from judge.model.blobs import CHUNK_BYTES
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages.encodings import encoding_of
from judge.packages.rules import check_problem_count
from judge.packages.text import not_text
from judge.packages.tree import File

_MAX_ELEMENTS = 200_000
_MAX_DEPTH = 200
_MAX_UNPARSED_BYTES = 8 * CHUNK_BYTES  # the parser holds an unfinished tag or comment in memory
_ITEM = "<item>"
# Exports hold control characters and stray bytes that XML forbids. These cross the parser in disguise.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\udc80-\udcff]")
_DISGUISED = re.compile("[\U0010fe00-\U0010feff]")
_DISGUISE = 0x10FE00


class Element(NamedTuple):
    tag: str
    setting: str  # its unit, language or name
    file: File


@dataclass
class Item:
    elements: list[Element] = field(default_factory=list)
    error: Message | None = None


def is_fps(file: File) -> bool:
    return b"<fps" in file.head().replace(b"\0", b"") and not file.head().startswith(b"PK")


def read_items(file: File, spool: IO[bytes], encoding: str | None) -> list[Item]:
    """A malformed item gets an error, and reading goes on at the next. Their files lie in `spool`."""
    spool.seek(0, os.SEEK_END)  # it holds earlier files' items, and may have been read since
    splitter = _Splitter(spool)
    for piece in _pieces(file, _encoding_of(file, encoding)):
        splitter.feed(piece)
    splitter.feed("", is_final=True)
    spool.flush()
    return splitter.items


def _encoding_of(file: File, stated: str | None) -> str:
    """Goes by the first statement if that tells, since exporters copy test files in their own encodings."""
    start = file.head().partition(b"<test_")[0].rpartition(b"\n")[0]
    found = encoding_of([start], stated)
    return (encoding_of(file.chunks(), stated) if start.isascii() or found.ambiguous else found).name


def _pieces(file: File, encoding: str) -> Iterator[str]:
    """The text, cut so that every item begins a piece."""
    rest = ""
    try:
        for text in codecs.iterdecode(file.chunks(), encoding, "surrogateescape"):
            text = rest + _FORBIDDEN.sub(lambda found: chr(_DISGUISE + ord(found[0]) % 256), text)
            cut = text.rfind("<", -len(_ITEM))
            text, rest = (text, "") if cut < 0 else (text[:cut], text[cut:])
            yield from re.split(f"(?={_ITEM})", text)
    except UnicodeError:
        raise not_text(encoding) from None
    yield rest


class _Splitter:
    def __init__(self, spool: IO[bytes]) -> None:
        self.items: list[Item] = []
        self._spool = spool
        self._line = 0  # of the file, at which the present parser began
        self._lines_read = self._elements = 0
        self._begin()

    def feed(self, text: str, *, is_final: bool = False) -> None:
        if self._is_broken and text.startswith(_ITEM):
            self._begin()
            text = "<fps>" + text
        self._lines_read += text.count("\n")
        if not self._fed:  # XML allows nothing before its declaration, but exports have blank lines there
            text = text.lstrip("\ufeff \t\r\n")
            self._line = self._lines_read - text.count("\n")
        if self._is_broken:
            return
        self._fed += len(data := text.encode())
        try:
            self._parser.Parse(data, is_final)
        except expat.ExpatError as error:
            self._fail(error)
        if not self._is_broken and self._fed - self._parser.CurrentByteIndex > _MAX_UNPARSED_BYTES:
            raise _too_intricate()

    def _begin(self) -> None:
        self._is_broken, self._fed = False, 0
        self._open: list[str] = []
        self._field: tuple[int, str, int] | None = None  # its depth, its setting, and where its text starts
        parser = self._parser = expat.ParserCreate("UTF-8")
        parser.buffer_text = True
        parser.UseForeignDTD(True)  # none is ever loaded, but &nbsp; is then no error
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._write
        parser.SkippedEntityHandler = lambda name, _: self._write(html.unescape(f"&{name};"))
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declaration

    def _fail(self, error: expat.ExpatError) -> None:
        self._is_broken = True
        if self._open[1:2] != ["item"]:
            self._add_item()
        self.items[-1].error = msg(
            "xml_malformed",
            "line {line}: the XML is damaged or cut short ({cause})",
            line=self._line + error.lineno,
            cause=expat.ErrorString(error.code),
        )

    def _add_item(self) -> None:
        self.items.append(Item())
        check_problem_count(len(self.items))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag)
        self._elements += 1
        if len(self._open) > _MAX_DEPTH or self._elements > _MAX_ELEMENTS:
            raise _too_intricate()
        if self._field:  # HTML that was not wrapped in CDATA
            shown = "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())
            self._write(f"<{tag}{shown}>")
        elif self._open[1:] == ["item"]:
            self._add_item()
        elif self._open[1:2] == ["item"] and tag != "img":
            setting = attributes.get("unit") or attributes.get("language") or attributes.get("name", "")
            self._field = len(self._open), setting[:200], self._spool.tell()

    def _end(self, tag: str) -> None:
        if self._field and self._field[0] == len(self._open):
            _, setting, start = self._field
            size = self._spool.tell() - start
            file = File(size, partial(_chunks, self._spool, start, size))
            self.items[-1].elements.append(Element(tag[:40], setting, file))
            self._field = None
        elif tag != "br":
            self._write(f"</{tag}>")
        self._open.pop()

    def _write(self, text: str) -> None:
        if self._field:
            self._spool.write(_DISGUISED.sub(_undisguised, text).encode(errors="surrogateescape"))


def _undisguised(found: re.Match[str]) -> str:
    return bytes([ord(found[0]) - _DISGUISE]).decode(errors="surrogateescape")


def _chunks(spool: IO[bytes], start: int, size: int) -> Iterator[bytes]:
    for position in range(start, start + size, CHUNK_BYTES):
        spool.seek(position)
        yield spool.read(min(CHUNK_BYTES, start + size - position))


def _refuse_declaration(*_: object) -> None:
    raise ProblemError(
        msg("xml_entities", "the XML declares entities or attributes of its own, which is not allowed")
    )


def _too_intricate() -> ProblemError:
    return ProblemError(
        msg(
            "xml_too_intricate",
            "the XML has over {count:,} elements, too deep a nesting, or a huge tag; export fewer problems",
            count=_MAX_ELEMENTS,
        )
    )
