"""Measures JSON without parsing it. Parsed, the three bytes of `{},` take about eighty."""

import re

_HIGH_SURROGATE = re.compile(rb"\\u[dD][89abAB]")
_WIDE_LEAD_BYTES = range(0xF0, 0xF5)  # of UTF-8


class ValueCounter:
    """Counts the values in JSON that arrives in pieces, by the brackets and commas outside its strings."""

    def __init__(self) -> None:
        self.count = 0
        self.is_wide = False  # whether it has a character above U+FFFF
        self._tail = b""
        self._is_in_string = False
        self._open_escape = b""

    def feed(self, piece: bytes) -> None:
        self.is_wide = self.is_wide or _has_wide_character(self._tail + piece)
        self._tail = (self._tail + piece[-3:])[-3:]
        plain = (self._open_escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if plain.endswith(b"\\") else b""
        parts = plain.split(b'"')
        outside = b"".join(parts[self._is_in_string :: 2])
        self._is_in_string ^= len(parts) % 2 == 0
        self.count += outside.count(b",") + outside.count(b"[") + outside.count(b"{")
        # Python also parses UTF-16 and UTF-32, where quotes cannot be told, but every comma has a zero byte.
        self.count += piece.count(0)


def _has_wide_character(data: bytes) -> bool:
    return any(byte in data for byte in _WIDE_LEAD_BYTES) or bool(_HIGH_SURROGATE.search(data))
