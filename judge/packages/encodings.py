"""Which encoding a saved file has: what its byte-order mark or the caller says, or else chardet's guess.

A few characters can be valid in several encodings: 女 in GBK is also Ů in UTF-8. So files of one kind that
have so little to go by are guessed together.
"""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from encodings import aliases, normalize_encoding
from functools import cached_property

import chardet

from judge.model.messages import msg
from judge.model.problem import ProblemError

UTF8 = "UTF-8"

# Few on purpose: with every further candidate, more short texts are guessed wrong.
_GUESSED = (UTF8, "GB18030", "Windows-1252")
# Python has codecs that are slow, or not for text, such as punycode and rot13. Only these may be stated.
_STATABLE = {
    codecs.lookup(name).name.replace("-", "_"): name
    for names in (
        _GUESSED,
        ("UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "UTF-32LE", "UTF-32BE", "ASCII"),
        ("GBK", "GB2312", "Big5", "Big5-HKSCS", "Shift_JIS", "EUC-JP", "EUC-KR", "KOI8-R", "KOI8-U"),
        [f"Windows-{number}" for number in range(1250, 1259)],
        [f"ISO-8859-{number}" for number in range(1, 17) if number != 12],
        [f"CP{number}" for number in (437, 850, 852, 866, 874, 932, 949, 950)],
        ["Mac-Roman"],
    )
    for name in names
} | {"latin_1": "ISO-8859-1", "utf_8_sig": UTF8}
_MARKS = {
    codecs.BOM_UTF8: UTF8,
    codecs.BOM_UTF32_LE: "UTF-32",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}

_SAMPLED_BYTES = 1 << 16  # of each file, from its first character that is not ASCII
_GUESSED_BYTES = 4096
_TELLING_BYTES = 10  # about five Chinese characters, which pass for another encoding once in thousands
_EXCERPT_CHARS = 12
_ASCII = bytes(range(1, 128))  # without NUL, which is a sign of UTF-16 or of binary data


@dataclass(frozen=True)
class Encoding:
    name: str
    excerpt: str = ""  # a few of the file's characters, by which a reader can tell a wrong guess
    doubtful: bool = False  # another encoding would fit the file as well

    @property
    def needs_review(self) -> bool:
        """Whether the file may have been read as other characters, so that its author should be told."""
        return bool(self.excerpt) and (self.doubtful or self.name != UTF8)


@dataclass(frozen=True)
class _Sample:
    """The words of a file that are not ASCII. The rest says nothing about its encoding."""

    words: tuple[bytes, ...]
    marked: str | None  # the encoding that its byte-order mark names
    is_short: bool


def stated_encoding(name: str) -> str:
    """The usual name of an encoding that a caller has named. Raises ProblemError if it may not be stated."""
    key = normalize_encoding(name[:40].lower())
    if found := _STATABLE.get(aliases.aliases.get(key, key)):
        return found
    raise ProblemError(
        msg(
            "encoding_unknown",
            "{name!r} is not a text encoding that can be stated; try UTF-8, GBK, Big5 or Windows-1252",
            name=name[:40],
        )
    )


class Encodings:
    """The encodings of files of one kind, each given as its chunks.

    `files` is read only once a short file needs the others. A stated encoding takes the place of every guess,
    but for that of UTF-8 in a longer file, so that it can be stated for some files of a mixed upload.
    """

    def __init__(self, files: Iterable[Iterable[bytes]], stated: str | None = None) -> None:
        self._files = files
        self._stated = stated_encoding(stated) if stated else None

    def of(self, chunks: Iterable[bytes]) -> Encoding:
        """The encoding of one of the files."""
        sample = _sample(chunks)
        if sample.marked or not sample.words:
            return Encoding(sample.marked or UTF8)
        alone = _guess(sample.words)
        if sample.is_short:
            name = self._stated or self._shared or UTF8
        else:
            name = UTF8 if alone == UTF8 else self._stated or alone or UTF8
        excerpt = b" ".join(sample.words[:_EXCERPT_CHARS]).decode(name, "replace")
        # GBK that passes for UTF-8 comes out as the letters that UTF-8 writes in two bytes.
        could_be_gbk = name == UTF8 and max(excerpt) < "\u0800" and _has_few_characters(sample.words)
        return Encoding(
            name, _shortened(excerpt), not self._stated and (name != (alone or UTF8) or could_be_gbk)
        )

    @cached_property
    def _shared(self) -> str | None:
        """The one guess for all short files. Longer ones help, unless they are UTF-8 among others."""
        short: set[bytes] = set()
        longer: tuple[bytes, ...] = ()
        for sample in map(_sample, self._files):
            if sample.is_short:
                short.update(sample.words)
            elif sample.words and not longer and _guess(sample.words) not in (UTF8, None):
                longer = sample.words
        return _guess([*sorted(short, key=lambda word: (len(word), word)), *longer])


def _guess(words: Iterable[bytes]) -> str | None:
    """None for what looks like binary data, which is then held to UTF-8."""
    # After a space, no word passes for the signature of a file format.
    sample = b" " + b" ".join(words)
    guess = chardet.detect(sample, include_encodings=_GUESSED, max_bytes=_GUESSED_BYTES, compat_names=False)
    return stated_encoding(guess["encoding"]) if guess["encoding"] and b"\0" not in sample else None


def _sample(chunks: Iterable[bytes]) -> _Sample:
    rest: Iterator[bytes] = iter(chunks)
    window = next(rest, b"")
    if marked := next((name for mark, name in _MARKS.items() if window.startswith(mark)), None):
        return _Sample((), marked, is_short=False)
    while window and _is_ascii(window):
        window = next(rest, b"")
    # A few letters go along from before the first character, since ü says more within müller.
    window = window[max(0, len(window) - len(window.lstrip(_ASCII)) - _EXCERPT_CHARS) :]
    while len(window) <= _SAMPLED_BYTES and (chunk := next(rest, b"")):
        window += chunk
    words = tuple(word for word in dict.fromkeys(window[:_SAMPLED_BYTES].split()) if not _is_ascii(word))
    is_whole_text = len(window) <= _SAMPLED_BYTES and b"\0" not in window
    return _Sample(words, None, is_short=is_whole_text and _has_few_characters(words))


def _is_ascii(data: bytes) -> bool:
    return data.isascii() and b"\0" not in data


def _has_few_characters(words: Iterable[bytes]) -> bool:
    return len(set(b"".join(words).translate(None, _ASCII))) < _TELLING_BYTES


def _shortened(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", "\ufffd", text[: 2 * _EXCERPT_CHARS])
