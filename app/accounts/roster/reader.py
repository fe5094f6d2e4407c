"""Reads a class list: which columns mean what, and which rows are pupils.

No list of headings fits every school, so all of it is a guess that a `Layout` can overrule.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import ValidationError

from app.accounts.headings import find_columns, meaning_of
from app.accounts.logic import name_key
from app.accounts.schemas import NewUser
from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.model.validation import describe_finding
from judge.packages import decode_text
from judge.packages.sheets import OLD_WORKBOOK, Row, csv_rows, refusal, unreadable_workbook, workbook_rows

MAX_USERS = 5000

IGNORE, SHEET = "ignore", "#sheet"
FIELD_NAMES = {
    "username": msg("roster_username", "username"),
    "name": msg("roster_name", "name"),
    "first_name": msg("roster_first_name", "first name"),
    "last_name": msg("roster_last_name", "last name"),
    "class_name": msg("roster_class", "class"),
    "year": msg("roster_year", "year, before the class"),
    "password": msg("roster_password", "password"),
    IGNORE: msg("roster_ignore", "ignored"),
}

_IS_HEADING = msg("row_is_heading", "It is a row of headings.")
_EXAMPLES = 3
_ROWS_ABOVE_HEADING = 20
_ZIP = b"PK\x03\x04"
_HAN = "[\u3400-\u9fff]"
_TOTAL = re.compile(
    r"(合计|总计|小计|共计|合計|總計|汇总|总数|总?人数|平均分?|(grand|sub)?totals?(students|pupils)?|count|average"
    r"|pointspossible)([:：(（]?\d*[人名]?[)）]?|[:：].*)|共\d+[人名].*|\d+(人|students|pupils)",
    re.I,
)
_NOTE = re.compile(
    r"(备注|说明|注|制表人?|填表人|审核人?|班主任|辅导员|.{0,2}[教老]师|日期|以下空白|notes?)([:：].*)?"
    r"|((class|form)(teacher|tutor)|preparedby)(:.*)?|(teacher|tutor|instructor|date):.*",
    re.I,
)
_FOOTER = re.compile(rf"\D*{_HAN}\D*|teacher|tutor|instructor|lecturer|date|signature", re.I)
_UNNAMED_SHEET = re.compile(r"(sheet|page|table|tabelle|feuil|hoja|工作表)\s*\d*( \(\d+\))?", re.I)
# What a spreadsheet makes of the class 7-1. With the day first, it could as well have been 1-7.
_MONTH_AND_DAY = re.compile(r"\d{4}[-/]0?(\d\d?)[-/]0?(\d\d?)|0?(\d\d?)月0?(\d\d?)日")
_DAY_AND_MONTH = re.compile(r"\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


class Layout(NamedTuple):
    """What the teacher says of a file."""

    encoding: str | None = None
    columns: Mapping[str, str] = {}  # the field of each `Column.key`
    skip: Collection[str] = ()  # by `Row.key`, like the next
    include: Collection[str] = ()
    class_name: str = ""  # for every pupil, beside any that the file gives
    prefix: bool = False  # each username begins with its class


class Column(NamedTuple):
    key: str  # its heading, or # and its number if that is blank or repeated, or SHEET
    guessed: str
    field: str
    examples: list[str]


@dataclass
class Roster:
    layout: Layout
    encoding: str | None = None  # none for a workbook
    pupils: list[NewUser] = field(default_factory=list)  # one who is in two classes is here twice
    rows: list[Row] = field(default_factory=list)  # of the pupils
    columns: dict[str, Column] = field(default_factory=dict)  # by key
    ignored_sheets: list[str] = field(default_factory=list)
    left_out: list[tuple[Row, Message]] = field(default_factory=list)  # with the reason
    faults: list[tuple[Row, Message]] = field(default_factory=list)  # rows that cannot be read

    def require_usable(self) -> None:
        if all(column.field != "username" for column in self.columns.values()):
            raise Invalid(
                msg(
                    "roster_no_heading",
                    "The roster needs a heading row with a column such as username, student ID or 学号. "
                    "Or say which column has the usernames.",
                )
            )
        if self.faults:
            raise refusal(*self.faults[0])
        if not self.pupils:
            raise Invalid(msg("roster_empty", "The roster has no users below its heading."))
        if unknown := sorted(self.layout.columns.keys() - self.columns.keys()):
            raise Invalid(msg("roster_column_unknown", "The roster has no column {names}.", names=unknown))


class _Fault(Exception):
    def __init__(self, cause: Message) -> None:
        self.cause = cause


def parse_columns(given: Iterable[str]) -> dict[str, str]:
    columns = {key: name for key, _, name in (each.rpartition("=") for each in given)}
    if not all(columns) or not set(columns.values()) <= FIELD_NAMES.keys():
        raise Invalid(
            msg(
                "roster_column_form",
                "column: must be HEADING=FIELD, where the field is one of {fields}",
                fields=list(FIELD_NAMES),
            )
        )
    return columns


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
        roster, sheets = Roster(layout, encoding.name), [csv_rows(text, _has_heading)]
    lists = [rows for rows in sheets if _has_heading(rows)] or list(filter(None, sheets))
    roster.ignored_sheets = [rows[0].sheet for rows in sheets if rows and rows not in lists]
    reader = _Reader(roster, has_sheets=len(lists) > 1)
    for rows in lists:
        reader.read(rows)
    return roster


def _has_heading(rows: list[Row]) -> bool:
    return _first_heading(rows) is not None


def _first_heading(rows: list[Row]) -> int | None:
    """The position of the row near the top that names a username column and the most others."""
    found = [find_columns(row.cells) for row in rows[:_ROWS_ABOVE_HEADING]]
    headings = [position for position, columns in enumerate(found) if "username" in columns]
    return next((position for position in headings if len(found[position]) > 1), min(headings, default=None))


def _start_of_table(rows: list[Row]) -> tuple[int, bool]:
    """The position of a sheet's first full row, and whether that is one of headings."""
    if (known := _first_heading(rows)) is not None:
        return known, True
    widths = [sum(map(bool, row.cells)) for row in rows[:_ROWS_ABOVE_HEADING]]
    start = widths.index(max(widths))
    return start, not _has_digit(rows[start].text)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


class _Reader:
    def __init__(self, roster: Roster, has_sheets: bool) -> None:
        self.roster, self._layout, self._has_sheets = roster, roster.layout, has_sheets
        self._seen: dict[str, list[tuple[Row, NewUser]]] = {}
        self._heading: list[str] = []
        self._keys: list[str] = []
        self._columns: dict[str, int] = {}
        self._class_of_sheet = ""

    def read(self, rows: list[Row]) -> None:
        start, is_heading = _start_of_table(rows)
        first, width = rows[start], max(len(row.cells) for row in rows)
        self._take_heading(first if is_heading else first._replace(cells=[""] * width))
        if is_heading and not _has_heading(rows):
            is_heading = first.key not in self._layout.include
            self.roster.left_out += [(first, _IS_HEADING)] if is_heading else []
        above = msg("row_above_heading", "It is above the headings.")
        self.roster.left_out += [(row, above) for row in rows[:start] if row.key not in self._layout.include]
        body = [row for row in rows[:start] if row.key in self._layout.include] + rows[start + is_heading :]
        self._fill_down(body)
        last_numbered = max(
            (row.line for row in body if self._is_numbered(row)), default=body[-1].line if body else 0
        )
        for row in body:
            if "username" not in self._columns:
                self._note_examples(row)
            elif self._is_heading(row):  # several lists may be pasted together
                self._take_heading(row)
                self.roster.left_out.append((row, _IS_HEADING))
            else:
                self._read_row(row, is_below_list=row.line > last_numbered)

    def _read_row(self, row: Row, is_below_list: bool) -> None:
        reason = None if row.key in self._layout.include else self._why_no_pupil(row, is_below_list)
        if not reason:
            self._note_examples(row)
        if row.key in self._layout.skip:
            reason = msg("row_skipped", "You left it out.")
        try:
            if reason := reason or self._add(row):
                self.roster.left_out.append((row, reason))
        except _Fault as fault:
            self.roster.faults.append((row, fault.cause))

    def _is_heading(self, row: Row) -> bool:
        username = self._cell(row, "username")
        if row.key in self._layout.include or not username:
            return False
        if [username] == self._heading[self._columns["username"] :][:1]:
            return True
        columns = {} if _has_digit(username) else find_columns(row.cells)
        return "username" in columns and len(columns) >= max(2, len(self._columns))

    def _take_heading(self, row: Row) -> None:
        cells, said = row.cells, self._layout.columns
        self._heading, self._columns = cells, find_columns(cells)
        self._keys = [
            cell if cell and cells.count(cell) == 1 else f"#{at + 1}" for at, cell in enumerate(cells)
        ]
        if "class_name" not in self._columns:
            self._columns.pop("year", None)
        guessed = {at: name for name, at in self._columns.items()}
        if "username" in self._columns and "username" not in said.values():
            _require_one_list(row, cells[self._columns["username"]])
        for at, key in enumerate(self._keys):
            if key in said:
                self._columns = {name: other for name, other in self._columns.items() if other != at}
                self._columns |= {} if said[key] == IGNORE else {said[key]: at}
        fields = {at: name for name, at in self._columns.items()}
        for at, key in enumerate(self._keys):
            if cells[at] or at in fields:
                self._offer(key, guessed.get(at, IGNORE), fields.get(at, IGNORE))
        if self._has_sheets:
            is_class = "class_name" not in self._columns and not _UNNAMED_SHEET.fullmatch(row.sheet)
            guess = "class_name" if is_class else IGNORE
            self._class_of_sheet = row.sheet if said.get(SHEET, guess) == "class_name" else ""
            self._offer(SHEET, guess, said.get(SHEET, guess), row.sheet)

    def _offer(self, key: str, guessed: str, name: str, example: str = "") -> None:
        """Lists a column for the preview. Of several with one heading, one that is read is shown."""
        column = self.roster.columns.setdefault(key, Column(key, guessed, name, []))
        if column.field == IGNORE != name:
            column = self.roster.columns[key] = column._replace(guessed=guessed, field=name)
        if example and len(column.examples) < _EXAMPLES and example not in column.examples:
            column.examples.append(example)

    def _note_examples(self, row: Row) -> None:
        for key, cell in zip(self._keys, row.cells, strict=False):
            if cell:
                self._offer(key, IGNORE, IGNORE, cell)

    def _fill_down(self, rows: list[Row]) -> None:
        """A class that stands once, above many blanks, was a merged cell before the sheet became CSV."""
        for name in {"class_name", "year"} & self._columns.keys():
            listed = [row for row in rows if self._cell(row, "username") and not self._is_heading(row)]
            given = [cell for row in listed if (cell := self._cell(row, name))]
            is_sparse = 0 < len(given) == len(set(given)) < len(listed) / 2
            if is_sparse and self._cell(listed[0], name):
                at, above = self._columns[name], ""
                for row in listed:
                    row.cells.extend([""] * (at + 1 - len(row.cells)))
                    above = row.cells[at] = row.cells[at] or above

    def _is_numbered(self, row: Row) -> bool:
        username = self._cell(row, "username")
        return username.isascii() and _has_digit(username)

    def _cell(self, row: Row, name: str) -> str:
        position = self._columns.get(name, len(row.cells))
        return row.cells[position] if position < len(row.cells) else ""

    def _name(self, row: Row) -> str:
        first, last = self._cell(row, "first_name"), self._cell(row, "last_name")
        is_chinese = re.fullmatch(f"{_HAN}+", last + first)
        name = " ".join(
            (self._cell(row, "name") or (last + first if is_chinese else f"{first} {last}")).split()
        )
        return re.sub(f"^({_HAN}) ({_HAN})$", r"\1\2", name)  # lists pad two characters to the width of three

    def _class(self, row: Row) -> str:
        name, year = (
            _whole_number(" ".join(self._cell(row, each).split())) for each in ("class_name", "year")
        )
        if _DAY_AND_MONTH.fullmatch(name):
            raise _Fault(
                msg(
                    "roster_class_is_date",
                    "the spreadsheet has turned the class into the date {value}. Format that column as text, "
                    "enter the classes again, and save.",
                    value=name,
                )
            )
        if date := _MONTH_AND_DAY.fullmatch(name):
            name = "-".join(filter(None, date.groups()))
        name = name or self._class_of_sheet
        # 1 after the year 1 is a class of its own, whereas 1B or 一(2)班 has its year already.
        if not (name and year) or re.match(rf"{re.escape(year.removesuffix('年级'))}(?![\d班]|$)", name):
            return name
        return f"{year}-{name}" if year[-1:].isdigit() and name[0].isdigit() else year + name

    def _why_no_pupil(self, row: Row, is_below_list: bool) -> Message | None:
        username, filled = self._cell(row, "username"), list(filter(None, row.cells))
        labels = ["".join(cell.split()) for cell in (filled[0], username)]
        if any(map(_TOTAL.fullmatch, labels)):
            return msg("row_is_total", "It is a total.")
        # Words that are unlike the usernames so far are a title or a remark, if they are alone or come last.
        is_lone = len(filled) == 1 and len(self._columns) > 1 and not re.fullmatch(r"[!-~]+", filled[0])
        is_footer = is_below_list and _FOOTER.fullmatch(username)
        follows_ids = self.roster.rows and self._cell(self.roster.rows[-1], "username").isascii()
        is_remark = (is_lone or is_footer) and username and follows_ids
        if is_remark or (_NOTE.fullmatch(labels[0]) and not re.fullmatch(r"[a-zA-Z]*\d+", username)):
            return msg("row_is_note", "It is a title or a remark.")
        if not username and not self._name(row):
            return msg("row_is_nobody", "It has neither a username nor a name.")
        return None

    def _add(self, row: Row) -> Message | None:
        """Adds a row's pupil, or says why there is no need."""
        self._check_cells(row)
        pupil = self._pupil(row)
        earlier = self._seen.setdefault(name_key(pupil.username), [])
        if any(each == pupil for _, each in earlier):
            return msg("row_is_repeat", "It repeats an earlier row.")
        for first_row, first in earlier[:1]:  # one pupil may be listed in two classes
            if not pupil.name or first != pupil.model_copy(update={"class_name": first.class_name}):
                raise _Fault(_repeated(pupil, first_row, first))
        earlier.append((row, pupil))
        self.roster.pupils.append(pupil)
        self.roster.rows.append(row)
        if len(self.roster.pupils) > MAX_USERS:
            raise Invalid(msg("roster_too_long", "A roster may have at most {count} users.", count=MAX_USERS))
        return None

    def _check_cells(self, row: Row) -> None:
        if any(row.cells[len(self._heading) :]):
            raise _Fault(
                msg(
                    "roster_extra_cell",
                    "it has more cells than there are headings. Put quotation marks around a value with "
                    "a comma.",
                )
            )
        for name in "username", "password":
            if re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+", cell := self._cell(row, name)):
                raise _Fault(
                    msg(
                        "roster_number_rounded",
                        "the spreadsheet has rounded the {field} to {value}. Format that column as text, "
                        "enter the numbers again, and save.",
                        field=FIELD_NAMES[name],
                        value=cell,
                    )
                )

    def _pupil(self, row: Row) -> NewUser:
        username, class_name = _whole_number(self._cell(row, "username")), self._class(row)
        if self._layout.prefix and username:
            if not (prefix := "-".join(re.findall(r"\w+", class_name or self._layout.class_name))):
                raise _Fault(msg("roster_no_prefix", "it has no class to put before its username."))
            username = f"{prefix}-{username}"
        values = {
            "username": username,
            "name": self._name(row),
            "class_name": class_name,
            "password": self._cell(row, "password"),
        }
        try:
            return NewUser.model_validate({name: value for name, value in values.items() if value})
        except ValidationError as error:
            first = error.errors()[0]
            name = FIELD_NAMES[str(first["loc"][0])]
            cause = msg("roster_cell_invalid", "{field}: {cause}", field=name, cause=describe_finding(first))
            raise _Fault(cause) from error


def _require_one_list(heading: Row, username: str) -> None:
    if list(map(meaning_of, heading.cells)).count(meaning_of(username)) > 1:
        cause = msg(
            "roster_side_by_side",
            "there are two columns headed {heading}. Put the lists one below the other.",
            heading=username,
        )
        raise refusal(heading, cause)


def _repeated(pupil: NewUser, first_row: Row, first: NewUser) -> Message:
    if pupil.class_name != first.class_name:
        return msg(
            "roster_numbers_repeat",
            "{username} is in another class too ({first}). If each class numbers its own pupils, choose to "
            "begin the usernames with the class.",
            username=pupil.username,
            first=first_row.place,
        )
    return msg(
        "roster_username_repeated",
        "the username {username} is given twice. See also: {first}",
        username=pupil.username,
        first=first_row.place,
    )


def _whole_number(cell: str) -> str:
    """A program that took the column for numbers writes 2027002 as 2027002.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)
