"""Reads a class list: which columns mean what, and which rows are pupils."""

import re
from dataclasses import dataclass, field

from pydantic import ValidationError

from app.accounts.headings import find_columns, meaning_of
from app.accounts.logic import name_key
from app.accounts.schemas import NewUser
from app.accounts.sheets import Row, csv_rows, refusal, unreadable_workbook, workbook_rows
from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.model.validation import describe_finding
from judge.packages import decode_text

MAX_USERS = 5000

FIELD_NAMES = {
    "username": msg("roster_username", "username"),
    "name": msg("roster_name", "name"),
    "first_name": msg("roster_first_name", "first name"),
    "last_name": msg("roster_last_name", "last name"),
    "class_name": msg("roster_class", "class"),
    "password": msg("roster_password", "password"),
}

_ROWS_ABOVE_HEADING = 20
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_HAN = "[\u3400-\u9fff]"
_TOTAL = re.compile(
    r"(合计|总计|小计|共计|合計|總計|汇总|总数|总?人数|平均分?|(grand|sub)?totals?(students|pupils)?|count|average"
    r"|pointspossible)([:：(（]?\d*[人名]?[)）]?|[:：].*)|共\d+[人名].*|\d+(人|students|pupils)",
    re.I,
)
_NOTE = re.compile(
    r"(备注|说明|注|制表人?|填表人|审核人?|班主任|任课教师|日期|以下空白|notes?)([:：].*)?", re.I
)


@dataclass
class Roster:
    encoding: str | None = None  # none for a workbook
    pupils: list[NewUser] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)  # the field that each heading was read as
    ignored_columns: list[Message] = field(default_factory=list)
    ignored_sheets: list[str] = field(default_factory=list)
    left_out: list[tuple[Row, Message]] = field(default_factory=list)  # with the reason


def read_roster(data: bytes, stated_encoding: str | None = None) -> Roster:
    """Reads CSV or .xlsx. Raises Invalid, naming the line, unless every pupil's row is usable."""
    if data.startswith(_OLD_WORKBOOK):
        raise unreadable_workbook()
    if data.startswith(_ZIP):
        reader, sheets = _Reader(Roster()), workbook_rows(data)
    else:
        try:
            text, encoding = decode_text(data, stated_encoding, holds_names=True)
        except ProblemError as error:
            raise Invalid(error.message) from error
        reader, sheets = _Reader(Roster(encoding.name)), [csv_rows(text, _has_heading)]
    roster = reader.roster
    for rows in sheets:
        if _has_heading(rows):
            reader.read(rows)
        elif rows:
            roster.ignored_sheets.append(rows[0].sheet)
    if not roster.columns:
        raise Invalid(
            msg(
                "roster_no_heading",
                "The roster needs a heading row with a column such as username, student ID or 学号. It may "
                "also have name (姓名), class (班级) and password (密码).",
            )
        )
    if not roster.pupils:
        raise Invalid(msg("roster_empty", "The roster has no users below its heading."))
    roster.ignored_columns = list(dict.fromkeys(roster.ignored_columns))
    return roster


def _has_heading(rows: list[Row]) -> bool:
    return _first_heading(rows) is not None


def _first_heading(rows: list[Row]) -> int | None:
    """The position of the row near the top that names a username column and the most others."""
    found = [find_columns(row.cells) for row in rows[:_ROWS_ABOVE_HEADING]]
    headings = [position for position, columns in enumerate(found) if "username" in columns]
    return next((position for position in headings if len(found[position]) > 1), min(headings, default=None))


class _Reader:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._seen: dict[str, tuple[Row, NewUser]] = {}
        self._heading: list[str] = []
        self._columns: dict[str, int] = {}

    def read(self, rows: list[Row]) -> None:
        start = _first_heading(rows) or 0
        above = msg("row_above_heading", "It is above the headings.")
        self.roster.left_out += [(row, above) for row in rows[:start]]
        self._take_heading(rows[start])
        for row in rows[start + 1 :]:
            if self._is_heading(row):  # several lists may be pasted together
                self._take_heading(row)
                self.roster.left_out.append((row, msg("row_is_heading", "It is a row of headings.")))
            elif reason := self._why_no_pupil(row) or self._add(row):
                self.roster.left_out.append((row, reason))

    def _is_heading(self, row: Row) -> bool:
        username = self._cell(row, "username")
        if username == self._heading[self._columns["username"]]:
            return True
        columns = {} if any(map(str.isdigit, username)) else find_columns(row.cells)
        return "username" in columns and len(columns) >= max(2, len(self._columns))

    def _take_heading(self, row: Row) -> None:
        self._heading, self._columns = row.cells, find_columns(row.cells)
        username = row.cells[self._columns["username"]]
        if list(map(meaning_of, row.cells)).count(meaning_of(username)) > 1:
            cause = msg(
                "roster_side_by_side",
                "there are two columns headed {heading}. Put the lists one below the other.",
                heading=username,
            )
            raise refusal(row, cause)
        in_order = sorted(self._columns, key=self._columns.__getitem__)
        self.roster.columns |= {self._cell(row, name): name for name in in_order}
        self.roster.ignored_columns += [
            msg("roster_column", "{heading}", heading=heading)
            for position, heading in enumerate(row.cells)
            if heading and position not in self._columns.values()
        ]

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

    def _why_no_pupil(self, row: Row) -> Message | None:
        username, filled = self._cell(row, "username"), list(filter(None, row.cells))
        labels = ["".join(cell.split()) for cell in (filled[0], username)]
        if any(map(_TOTAL.fullmatch, labels)):
            return msg("row_is_total", "It is a total.")
        # Below a heading with names, lone words that are unlike the usernames so far are a title or a remark.
        is_lone = len(filled) == 1 and len(self._columns) > 1 and not re.fullmatch(r"[!-~]+", filled[0])
        follows_ids = all(pupil.username.isascii() for pupil in self.roster.pupils[-1:])
        is_remark = is_lone and username and follows_ids and self.roster.pupils
        if is_remark or (_NOTE.fullmatch(labels[0]) and not re.fullmatch(r"[a-zA-Z]*\d+", username)):
            return msg("row_is_note", "It is a title or a remark.")
        if not username and not self._name(row):
            return msg("row_is_nobody", "It has neither a username nor a name.")
        return None

    def _add(self, row: Row) -> Message | None:
        """Adds a row's pupil, or says why there is no need."""
        self._check_cells(row)
        pupil = self._pupil(row)
        first_row, first = self._seen.setdefault(name_key(pupil.username), (row, pupil))
        if first_row is not row:
            if first == pupil:
                return msg("row_is_repeat", "It repeats an earlier row.")
            cause = msg(
                "roster_username_repeated",
                "the username {username} is given twice. See also: {first}",
                username=pupil.username,
                first=first_row.place,
            )
            raise refusal(row, cause)
        self.roster.pupils.append(pupil)
        if len(self.roster.pupils) > MAX_USERS:
            raise Invalid(msg("roster_too_long", "A roster may have at most {count} users.", count=MAX_USERS))
        return None

    def _check_cells(self, row: Row) -> None:
        if any(row.cells[len(self._heading) :]):
            cause = msg(
                "roster_extra_cell",
                "it has more cells than there are headings. Put quotation marks around a value with a comma.",
            )
            raise refusal(row, cause)
        for number, (heading, cell) in enumerate(zip(self._heading, row.cells, strict=False), 1):
            if cell and not heading:
                unnamed = msg("roster_unnamed_column", "column {number} (no heading)", number=number)
                self.roster.ignored_columns.append(unnamed)
        for name in self._columns:
            cell = self._cell(row, name)
            if name in ("username", "password") and re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+", cell):
                cause = msg(
                    "roster_number_rounded",
                    "the spreadsheet has rounded the {field} to {value}. Format that column as text, enter "
                    "the numbers again, and save.",
                    field=FIELD_NAMES[name],
                    value=cell,
                )
                raise refusal(row, cause)

    def _pupil(self, row: Row) -> NewUser:
        values = {
            "username": _whole_number(self._cell(row, "username")),
            "name": self._name(row),
            "class_name": _whole_number(" ".join(self._cell(row, "class_name").split())),
            "password": self._cell(row, "password"),
        }
        try:
            return NewUser.model_validate({name: value for name, value in values.items() if value})
        except ValidationError as error:
            first = error.errors()[0]
            name = FIELD_NAMES[str(first["loc"][0])]
            cause = msg("roster_cell_invalid", "{field}: {cause}", field=name, cause=describe_finding(first))
            raise refusal(row, cause) from error


def _whole_number(cell: str) -> str:
    """A program that took the column for numbers writes 2027002 as 2027002.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)
