"""The rows of a CSV file or an .xlsx workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

from app.core.errors import Invalid
from judge.model.messages import Message, msg

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_SHEETS = 100
MAX_CELL_CHARS = 300  # more than any field takes, so a cell that is cut here is refused if it is used
MAX_UNPACKED_MB = 16

_EXACT_DIGITS = 15  # a spreadsheet keeps no more of a number


class Row(NamedTuple):
    sheet: str  # empty in CSV
    line: int
    cells: list[str]

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))[:MAX_CELL_CHARS]

    @property
    def place(self) -> Message:
        if self.sheet:
            return msg("roster_sheet_row", "Sheet {sheet}, row {line}", sheet=self.sheet, line=self.line)
        return msg("roster_line", "Line {line}", line=self.line)


def csv_rows(text: str, is_table: Callable[[list[Row]], bool]) -> list[Row]:
    """The rows that are not blank, cut at the first separator that makes a table of them. Else none."""
    for separator in ",;\t":
        # The blank lines come back as an empty row, unless a quote has been left open.
        reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
        rows, line, cells = list[Row](), 1, list[str]()
        try:
            for cells in reader:
                rows += _unless_blank("", line, cells)
                line = reader.line_num + 1
                _check_length(len(rows))
        except csv.Error:
            continue
        if is_table(rows):
            if cells:
                cause = msg("roster_open_quote", "a quotation mark is never closed.")
                raise refusal(rows[-1], cause)
            return rows
    return []


def workbook_rows(data: bytes) -> list[list[Row]]:
    """The rows that are not blank, of each visible sheet that has any."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Reading never yields more than an entry's stated size, so a lie here gains nothing.
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED_MB << 20:
            raise Invalid(
                msg(
                    "workbook_too_large",
                    "This workbook unpacks to more than {mb} MB. Copy the class list into a new one.",
                    mb=MAX_UNPACKED_MB,
                )
            )
        with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions
            return [rows for rows in _sheets(data) if rows]
    except Invalid:
        raise
    except Exception as error:  # a damaged file can make the library raise nearly anything
        raise unreadable_workbook() from error


def unreadable_workbook() -> Invalid:
    return Invalid(
        msg(
            "roster_is_workbook",
            "This workbook cannot be read. In the spreadsheet program, save it as CSV, or as .xlsx with no "
            "password.",
        )
    )


def refusal(row: Row, cause: Message) -> Invalid:
    return Invalid(msg("roster_row_refused", "{place}: {cause}", place=row.place, cause=cause))


def _sheets(data: bytes) -> Iterator[list[Row]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > MAX_SHEETS:
            raise Invalid(
                msg("workbook_sheets", "A roster may have at most {count} sheets.", count=MAX_SHEETS)
            )
        count = 0
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
            rows = list[Row]()
            for line, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
                _check_length(count := count + 1)
                rows += _unless_blank(sheet.title, line, [_shown(cell) for cell in cells])
            yield rows


def _shown(cell: Any) -> str:
    """A cell as its sheet shows it. The number 71 in the format 0000 is the student number 0071."""
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        if abs(value) >= 10**_EXACT_DIGITS:
            return f"{value:.5E}"
        digits = len(cell.number_format) if re.fullmatch("0{1,64}", cell.number_format) else 0
        return str(int(value)).zfill(digits)
    return "" if value is None else str(value)


def _unless_blank(sheet: str, line: int, cells: list[str]) -> list[Row]:
    values = [cell and _value(cell[:MAX_CELL_CHARS]) for cell in cells[:MAX_COLUMNS]]
    return [Row(sheet, line, values)] if any(values) else []


def _value(cell: str) -> str:
    """Exports, our grade sheet among them, write ="007" or '007 to keep a number as text."""
    visible = re.sub("[\u200b\u200e\u200f\u202a-\u202e\ufeff]", "", cell).strip()
    return re.sub(r"""^="(.*)"$|^'(\d+)$""", r"\1\2", visible)


def _check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Invalid(msg("roster_too_many_rows", "A roster may have at most {count} rows.", count=MAX_ROWS))
