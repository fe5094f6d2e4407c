"""Saved files into text. Everything we store is UTF-8 with LF and no byte-order mark."""

import codecs
import io
import re
import tokenize
from collections.abc import Iterable, Iterator
from contextlib import suppress

from charset_normalizer import from_bytes

from judge.problem import ProblemError

# Few on purpose: short GBK texts also pass for Windows-1252, and for UTF-16 without a byte-order mark.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030"]
NOT_TEXT = "not text in an encoding that we know; save it as UTF-8"

_CODING_LINE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)", re.ASCII)


def decode_text(data: bytes) -> str:
    """The text of a saved file, with LF line ends."""
    return "".join(decode_chunks([data], encoding_of([data])))


def decode_source(data: bytes) -> str:
    """The text of a Python file. A `coding:` line is obeyed, and then made to say UTF-8."""
    with suppress(SyntaxError, LookupError, ValueError):
        declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        if not declared.startswith("utf-8"):
            data = data.decode(declared).encode()
    return tidy_source(decode_text(data))


def tidy_text(text: str) -> str:
    """A string as it would be after being saved and read again."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def tidy_source(source: str) -> str:
    """Like `tidy_text`. Programs are saved as UTF-8, so they must not declare anything else."""
    return _CODING_LINE.sub(
        lambda line: line[0] if line[2].lower() in ("utf-8", "utf8") else line[1] + "utf-8", tidy_text(source)
    )


def encoding_of(chunks: Iterable[bytes]) -> str:
    """UTF-8 if all of it is; otherwise detected from the first chunk that is not."""
    decoder = codecs.getincrementaldecoder("utf_8")()
    for chunk in chunks:
        with suppress(UnicodeDecodeError):
            if "\0" not in decoder.decode(chunk):
                continue
        return _detect(chunk)
    unfinished, _ = decoder.getstate()
    return _detect(chunk) if unfinished else "utf_8"


def _detect(sample: bytes) -> str:
    if len(sample) > 1 << 16 and b"\0" not in sample:
        sample = sample[: sample.rfind(b"\n") + 1] or sample  # a chunk may end inside a character
    # At the default threshold, Chinese mixed with code or formulas is dismissed as garbled.
    match = from_bytes(sample, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None:
        raise ProblemError(NOT_TEXT)
    return match.encoding


def decode_chunks(chunks: Iterable[bytes], encoding: str, changes: set[str] | None = None) -> Iterator[str]:
    """Decode piece by piece, never yielding an empty piece. Adds what had to change to `changes`."""
    changes = set() if changes is None else changes
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)

    def pieces() -> Iterator[str]:
        try:
            for chunk in chunks:
                yield decoder.decode(chunk)
            yield decoder.decode(b"", final=True)
        except UnicodeError:
            raise ProblemError(NOT_TEXT) from None

    started = False
    for piece in pieces():
        if "\0" in piece:
            raise ProblemError(NOT_TEXT)
        if not started and piece.startswith("\ufeff"):
            changes.add("removed the byte-order mark")
            piece = piece.lstrip("\ufeff")
        if piece:
            started = True
            yield piece
    if encoding != "utf_8":
        changes.add(f"converted from {encoding.upper().replace('_', '-')} to UTF-8")
    if decoder.newlines not in (None, "\n"):
        changes.add("converted line ends to LF")


def case_chunks(chunks: Iterable[bytes], encoding: str, changes: set[str]) -> Iterator[bytes]:
    """An input or answer in the form in which it is stored: as other text, and ending in a newline."""
    piece = "\n"
    for piece in decode_chunks(chunks, encoding, changes):
        yield piece.encode()
    if not piece.endswith("\n"):
        changes.add("added the final newline")
        yield b"\n"
