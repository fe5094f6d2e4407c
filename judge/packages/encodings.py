"""Which encoding a saved file has: that of its byte-order mark, the stated one, UTF-8, or chardet's guess."""

import codecs
import re
from collections.abc import Iterable
from encodings import aliases, normalize_encoding
from typing import NamedTuple

import chardet

from judge.model.messages import msg
from judge.model.problem import ProblemError

UTF8 = "UTF-8"

# Few on purpose: with every further candidate, more short texts are guessed wrong.
_GUESSED = ("GB18030", "Windows-1252")
# These are too like the others to be sure of, but must not be read as those either.
_RECOGNISED = ("Big5-HKSCS", "CP932", "CP949", "Windows-1251")
# Python has codecs that are slow, or not for text, such as punycode and rot13. Only these may be stated.
_STATABLE = {
    codecs.lookup(name).name.replace("-", "_"): name
    for names in (
        _GUESSED,
        (UTF8, "UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32", "UTF-32LE", "UTF-32BE", "ASCII"),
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

_SAMPLED_BYTES = 1 << 16  # from the first byte that is not ASCII
_FEW_CHARACTERS = 6  # more of GBK pass for UTF-8 less than once in 100,000 times
_ASCII = bytes(range(1, 128))  # without NUL, which is a sign of UTF-16 or of binary data
# GBK that passes for UTF-8 comes out as letters of two bytes, which in real words have ASCII beside them.
_TWO_BYTES = re.compile("[\x80-\u07ff]")
_STRAY_LETTERS = re.compile(rf"(?<![^\W\d]){_TWO_BYTES.pattern}+(?![^\W\d])")


class Encoding(NamedTuple):
    name: str
    ambiguous: str = ""  # the file's few characters beyond ASCII, if GBK could have given the same bytes

    def refusal(self) -> ProblemError:
        """Returns the error that asks which reading of an ambiguous file is meant."""
        utf8 = " ".join(
            dict.fromkeys(word for word in re.split(r"[\s,]", self.ambiguous) if not word.isascii())
        )
        return ProblemError(
            msg(
                "encoding_ambiguous",
                "this reads “{utf8}” in UTF-8 and “{gbk}” in GBK; state its encoding",
                utf8=utf8[:40],
                gbk=utf8.encode().decode("gb18030", "replace")[:40],
            )
        )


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


def encoding_of(chunks: Iterable[bytes], stated: str | None = None, *, holds_names: bool = False) -> Encoding:
    """Returns the encoding of a file. What is plainly UTF-8 stays so, since an upload may mix encodings.

    A few characters can be valid both ways: 女 in GBK is Ů in UTF-8. With `holds_names`, such a file is
    refused unless it reads as words.
    """
    stated = stated and stated_encoding(stated)
    marked, sample = _sample(chunks)
    if marked or not sample:
        return Encoding(marked or UTF8)
    text = _decoded(sample, UTF8, "replace")
    if not _is_text(sample, UTF8):
        return Encoding(stated or _guess(sample, text))
    is_short = len({each for each in set(text) if not each.isascii()}) <= _FEW_CHARACTERS
    if not (is_short and _is_text(sample, stated or "GB18030")):
        return Encoding(UTF8)
    if stated:
        return Encoding(stated if _TWO_BYTES.search(text) else UTF8)
    if holds_names and _STRAY_LETTERS.search(text):
        raise Encoding(UTF8, text).refusal()
    return Encoding(UTF8, text)


def _guess(sample: bytes, as_utf8: str) -> str:
    """Returns chardet's guess. Binary data, damaged UTF-8 and doubtful text get UTF-8, and so are refused."""
    errors = as_utf8.count("\ufffd")
    if b"\0" in sample or len(re.findall(r"[^\0-\x7f\ufffd]", as_utf8)) > 2 * errors:
        return UTF8
    # After a space, no word passes for the signature of a file format.
    words = b"".join(b" " + word for word in dict.fromkeys(sample.split()) if not word.isascii())
    found = chardet.detect(
        words, include_encodings=_GUESSED + _RECOGNISED, max_bytes=4096, compat_names=False
    )
    name = stated_encoding(found["encoding"] or UTF8)
    reads_two_ways = name != "GB18030" and _is_text(sample, "GB2312")  # 它 in GBK is Ëü in Windows-1252
    return name if name in _GUESSED and not reads_two_ways else UTF8


def _sample(chunks: Iterable[bytes]) -> tuple[str | None, bytes]:
    """Returns the encoding that a byte-order mark names, or else the first part that is not ASCII."""
    rest = iter(chunks)
    sample = next(rest, b"")
    if marked := next((name for mark, name in _MARKS.items() if sample.startswith(mark)), None):
        return marked, b""
    while sample and sample.isascii() and b"\0" not in sample:
        sample = next(rest, b"")
    # A few letters go along from before the first character, since ü says more within müller.
    sample = sample[max(0, len(sample) - len(sample.lstrip(_ASCII)) - 12) :]
    while len(sample) < _SAMPLED_BYTES and (chunk := next(rest, b"")):
        sample += chunk
    return None, sample[:_SAMPLED_BYTES]


def _decoded(sample: bytes, encoding: str, errors: str = "strict") -> str:
    return codecs.getincrementaldecoder(encoding)(errors).decode(sample, final=len(sample) < _SAMPLED_BYTES)


def _is_text(sample: bytes, encoding: str) -> bool:
    try:
        return "\0" not in _decoded(sample, encoding)
    except UnicodeError:
        return False
