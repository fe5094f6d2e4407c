"""Saved files into text. Everything we store is UTF-8 with LF and no byte-order mark."""

import codecs
import io
from collections.abc import Iterable, Iterator

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages.encodings import UTF8, Encoding, encoding_of


def decode_text(data: bytes, stated: str | None = None, *, holds_names: bool = False) -> tuple[str, Encoding]:
    """The text of a file that comes alone, with LF line ends, and the encoding that it was read in."""
    encoding = encoding_of([data], stated, holds_names=holds_names)
    return "".join(decode_chunks([data], encoding.name)), encoding


def decode_chunks(
    chunks: Iterable[bytes], encoding: str, changes: set[Message] | None = None
) -> Iterator[str]:
    """Decode piece by piece, never yielding an empty piece. Adds what had to change to `changes`."""
    changes = set() if changes is None else changes
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)

    def pieces() -> Iterator[str]:
        try:
            for chunk in chunks:
                yield decoder.decode(chunk)
            yield decoder.decode(b"", final=True)
        except UnicodeError:
            raise not_text(encoding) from None

    started = False
    for piece in pieces():
        if "\0" in piece:
            raise not_text(encoding)
        if not started and piece.startswith("\ufeff"):
            changes.add(msg("mark_removed", "removed the byte-order mark"))
            piece = piece.lstrip("\ufeff")
        if piece:
            started = True
            yield piece
    if encoding != UTF8:
        changes.add(msg("encoding_converted", "converted from {encoding} to UTF-8", encoding=encoding))
    if decoder.newlines not in (None, "\n"):
        changes.add(msg("line_ends_converted", "converted line ends to LF"))


def case_chunks(chunks: Iterable[bytes], encoding: str, changes: set[Message]) -> Iterator[bytes]:
    """An input or answer in the form in which it is stored: as other text, and ending in a newline."""
    piece = "\n"
    for piece in decode_chunks(chunks, encoding, changes):
        yield piece.encode()
    if not piece.endswith("\n"):
        changes.add(msg("final_newline_added", "added the final newline"))
        yield b"\n"


def not_text(encoding: str) -> ProblemError:
    return ProblemError(
        msg("not_text", "not text in {encoding}; save it as UTF-8, or state its encoding", encoding=encoding)
    )
