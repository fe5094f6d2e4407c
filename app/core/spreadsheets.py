"""CSV that a spreadsheet program opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable


def as_csv(rows: Iterable[Iterable[str]]) -> bytes:
    sheet = io.StringIO()
    csv.writer(sheet).writerows(rows)
    return sheet.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def as_cell(text: str) -> str:
    """Keeps a spreadsheet from running text as a formula, or rewriting it as a number or a date."""
    if re.fullmatch(r"\d[\d.eE:/-]*", text) and not re.fullmatch(r"[1-9]\d{0,10}", text):
        return f'="{text}"'
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
