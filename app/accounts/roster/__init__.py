"""Reads a class list from CSV or a workbook.

No list of headings fits every school, so all of it is a guess that a `Layout` can overrule.
"""

from app.accounts.roster.headings import has_heading
from app.accounts.roster.model import FIELD_NAMES, IGNORE, SHEET, Layout, Roster, parse_columns
from app.accounts.roster.reader import SheetReader
from app.core.errors import Invalid
from judge.model.problem import ProblemError
from judge.packages import decode_text
from judge.packages.sheets import OLD_WORKBOOK, csv_rows, unreadable_workbook, workbook_rows

__all__ = [
    "FIELD_NAMES",
    "IGNORE",
    "SHEET",
    "Layout",
    "Roster",
    "parse_columns",
    "read_roster",
    "scan_roster",
]

_ZIP = b"PK\x03\x04"


def read_roster(data: bytes, layout: Layout | None = None) -> Roster:
    """Reads CSV or .xlsx. Raises Invalid, naming the line, unless every pupil's row is usable."""
    roster = scan_roster(data, layout or Layout())
    roster.require_usable()
    return roster


def scan_roster(data: bytes, layout: Layout) -> Roster:
    """Reads as much as it can, for a preview."""
    if data.startswith(OLD_WORKBOOK):
        raise unreadable_workbook()
    if data.startswith(_ZIP):
        roster, sheets = Roster(layout), workbook_rows(data)
    else:
        try:
            text, encoding = decode_text(data, layout.encoding, holds_names=True)
        except ProblemError as error:
            raise Invalid(error.message) from error
        roster, sheets = Roster(layout, encoding.name), [csv_rows(text, has_heading)]
    lists = [rows for rows in sheets if has_heading(rows)] or list(filter(None, sheets))
    roster.ignored_sheets = [rows[0].sheet for rows in sheets if rows and rows not in lists]
    reader = SheetReader(roster, has_sheets=len(lists) > 1)
    for rows in lists:
        reader.read(rows)
    return roster
