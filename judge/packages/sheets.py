"""The rows of a CSV file or an .xlsx workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import date
from typing import Any, NamedTuple

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError

MAX_ROWS = 20_000
MAX_COLUMNS = 100
MAX_SHEETS = 100
MAX_CELL_CHARS = 300  # more than a roster's fields take, so a cell that is cut here is refused if it is used
MAX_UNPACKED_MB = 16
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"  # how an .xls file begins, and any workbook that has a password

_EXACT_DIGITS = 15  # a spreadsheet keeps no more of a number
_MAX_LINES = 1 << 22  # blank ones too, of which a sheet that is formatted to its end has a million
_EAST_ASIAN_DATES = {*range(27, 32), 36, *range(50, 59)}  # built-in formats that the library does not know
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')


class Row(NamedTuple):
    sheet: str  # empty in CSV
    line: int
    cells: list[str]

    @property
    def key(self) -> str:
        return f"{self.sheet}!{self.line}" if self.sheet else str(self.line)

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))[:MAX_CELL_CHARS]

    @property
    def place(self) -> Message:
        if self.sheet:
            return msg("roster_sheet_row", "Sheet {sheet}, row {line}", sheet=self.sheet, line=self.line)
        return msg("roster_line", "Line {line}", line=self.line)


def csv_rows(text: str, is_table: Callable[[list[Row]], bool], cell_chars: int = MAX_CELL_CHARS) -> list[Row]:
    """The rows that are not blank, cut at the first separator that makes a table of them.

    If none does, they are cut at the one that gives the most cells.
    """
    attempts: list[tuple[list[Row], bool]] = []
    for separator in ",;\t":
        # The blank lines come back as an empty row, unless a quote has been left open.
        reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
        rows, line, cells = list[Row](), 1, list[str]()
        try:
            for cells in reader:
                rows += _unless_blank("", line, cells, cell_chars)
                line = reader.line_num + 1
                _check_length(len(rows))
        except csv.Error:  # a cell is longer than the library allows, as when a quote takes in a long file
            if '"' not in text:
                continue
            rows.append(Row("", line, cells := [""]))
        attempts.append((rows, bool(cells)))
        if is_table(rows):
            del attempts[:-1]
            break
    rows, is_open = max(
        attempts, key=lambda each: sum(len(row.cells) for row in each[0]), default=([], False)
    )
    if is_open and rows:
        raise refusal(rows[-1], msg("roster_open_quote", "a quotation mark is never closed."))
    return rows


def workbook_rows(
    data: bytes, cell_chars: int = MAX_CELL_CHARS, *, whole_dates: bool = False
) -> list[list[Row]]:
    """The rows that are not blank, of each visible sheet that has any.

    With `whole_dates` a date comes with its time, which tells it from a text.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Reading never yields more than an entry's stated size, so a lie here gains nothing.
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED_MB << 20:
            raise ProblemError(
                msg(
                    "workbook_too_large",
                    "This workbook unpacks to more than {mb} MB. Copy its table into a new one.",
                    mb=MAX_UNPACKED_MB,
                )
            )
        with warnings.catch_warnings(action="ignore"):  # they are about styles and extensions
            return [rows for rows in _sheets(data, cell_chars, whole_dates) if rows]
    except ProblemError:
        raise
    except Exception as error:  # a damaged file can make the library raise nearly anything
        raise unreadable_workbook() from error


def unreadable_workbook() -> ProblemError:
    return ProblemError(
        msg(
            "roster_is_workbook",
            "This workbook cannot be read. In the spreadsheet program, save it as CSV, or as .xlsx with no "
            "password.",
        )
    )


def refusal(row: Row, cause: Message) -> ProblemError:
    return ProblemError(msg("roster_row_refused", "{place}: {cause}", place=row.place, cause=cause))


def _sheets(data: bytes, cell_chars: int, whole_dates: bool) -> Iterator[list[Row]]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > MAX_SHEETS:
            raise ProblemError(
                msg("workbook_sheets", "A workbook may have at most {count} sheets.", count=MAX_SHEETS)
            )
        count = lines = 0
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
            rows, previous = list[Row](), None
            for line, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
                # The library gives the same object for each row that the file leaves out.
                if cells is not previous and any(cell.value is not None for cell in cells):
                    rows += _unless_blank(
                        sheet.title, line, [_shown(cell, whole_dates) for cell in cells], cell_chars
                    )
                    count += 1
                previous, lines = cells, lines + 1
                _check_length(max(count, lines * MAX_ROWS // _MAX_LINES))
            _fill_merged(sheet, rows)
            yield rows


def _fill_merged(sheet: Any, rows: list[Row]) -> None:
    """Gives a cell that is merged downwards to each row that it spans, unless that row is blank."""
    from openpyxl.utils import column_index_from_string

    with sheet._get_source() as source:  # a sheet that is only read has no list of its merged cells
        spans = {(int(top), column): int(bottom) for column, top, bottom in _MERGED.findall(source.read())}
    ends = {(top, column_index_from_string(column.decode()) - 1): end for (top, column), end in spans.items()}
    for column in {column for _, column in ends if column < MAX_COLUMNS}:
        value, end = "", 0
        for row in rows:
            if (row.line, column) in ends:
                value, end = row.cells[column], ends[row.line, column]
            elif row.line <= end:
                row.cells[column] = value


def _shown(cell: Any, whole_dates: bool) -> str:
    """A cell as its sheet shows it. The number 71 in the format 0000 is the student number 0071."""
    value = cell.value
    if isinstance(value, int) and cell.style_array.numFmtId in _EAST_ASIAN_DATES:
        from openpyxl.utils.datetime import from_excel

        value = from_excel(value)
    if isinstance(value, bool) or (whole_dates and isinstance(value, date)):
        return str(value)
    if isinstance(value, int | float) and cell.number_format.endswith("%"):
        return f"{value * 100:.12g}%"
    if isinstance(value, date):
        return f"{value.day}-{value:%b}" if cell.number_format.startswith("d") else f"{value:%Y-%m-%d}"
    if isinstance(value, int | float) and value == int(value):
        if abs(value) >= 10**_EXACT_DIGITS:
            return f"{value:.5E}"
        digits = len(cell.number_format) if re.fullmatch("0{1,64}", cell.number_format) else 0
        return str(int(value)).zfill(digits)
    return "" if value is None else str(value)


def _unless_blank(sheet: str, line: int, cells: list[str], cell_chars: int) -> list[Row]:
    values = [cell and _value(cell[:cell_chars]) for cell in cells[:MAX_COLUMNS]]
    return [Row(sheet, line, values)] if any(values) else []


def _value(cell: str) -> str:
    """Exports, our grade sheet among them, write ="007" or '007 to keep a number as text."""
    visible = re.sub("[\u200b\u200e\u200f\u202a-\u202e\ufeff]", "", cell).strip()
    return re.sub(r"""^="(.*)"$|^'(\d+)$""", r"\1\2", visible)


def _check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ProblemError(
            msg("roster_too_many_rows", "A spreadsheet may have at most {count} rows.", count=MAX_ROWS)
        )
