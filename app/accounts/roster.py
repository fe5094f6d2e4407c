"""Reads a class list, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from pydantic import ValidationError

from app.accounts.logic import create_users, name_key
from app.accounts.schemas import NewUser, RosterReport
from app.core.database import Database
from app.core.errors import Invalid
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.model.validation import describe_finding
from judge.packages import decode_text

MAX_USERS = 5000

_HEADINGS = {
    "username": ("username", "user", "login", "用户名", "账号", "帐号", "studentid", "学号"),
    "password": ("password", "密码", "初始密码"),
    "name": ("name", "fullname", "realname", "姓名"),
}
_ROWS_ABOVE_HEADING = 20
_WORKBOOK_MARKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls


def import_roster(database: Database, data: bytes, stated_encoding: str | None) -> RosterReport:
    """Create the users of a CSV file who have no account yet."""
    users, encoding = read_roster(data, stated_encoding)
    made = create_users(database, users)
    return RosterReport(created=made.created, existing=made.existing, encoding=encoding)


def read_roster(data: bytes, stated_encoding: str | None = None) -> tuple[list[NewUser], str]:
    """The users of a CSV file, and the encoding that it was read in.

    Raises Invalid, naming the line, unless the whole list is usable.
    """
    if data.startswith(_WORKBOOK_MARKS):
        raise Invalid(
            msg("roster_is_workbook", "This is a workbook. In the spreadsheet program, save it as CSV.")
        )
    try:
        text, encoding = decode_text(data, stated_encoding)
    except ProblemError as error:
        raise Invalid(error.message) from error
    rows, columns = _table(text)
    found: dict[str, tuple[int, NewUser]] = {}
    for line, row in rows:
        cells = {field: _value(row[column]) for field, column in columns.items() if column < len(row)}
        if not any(cells.values()) or _columns(row) == columns:  # several lists may be pasted together
            continue
        if encoding.doubtful:
            _refuse_misread(line, cells.values())
        user = _user(line, cells)
        first_line, _ = found.setdefault(name_key(user.username), (line, user))
        if first_line != line:
            raise Invalid(
                msg(
                    "roster_username_repeated",
                    "Line {line}: the username {username} is on line {first} too.",
                    line=line,
                    username=user.username,
                    first=first_line,
                )
            )
        if len(found) > MAX_USERS:
            raise Invalid(msg("roster_too_long", "A roster may have at most {count} users.", count=MAX_USERS))
    if not found:
        raise Invalid(msg("roster_empty", "The roster has no users below its heading."))
    return [user for _, user in found.values()], encoding.name


def _refuse_misread(line: int, cells: Iterable[str]) -> None:
    """Refuse a cell that may be a Chinese name misread as UTF-8, since accounts are made without review."""
    for cell in cells:
        if re.fullmatch(r"[\x80-\u07ff]+", cell):
            raise Invalid(
                msg(
                    "roster_encoding_unclear",
                    "Line {line}: this reads “{utf8}” in UTF-8 and “{gbk}” in GBK. State the roster's "
                    "encoding.",
                    line=line,
                    utf8=cell,
                    gbk=cell.encode().decode("gb18030", "replace"),
                )
            )


def _table(text: str) -> tuple[list[tuple[int, list[str]]], dict[str, int]]:
    """The separator is the one under which a row near the top has a username heading."""
    for separator in ",;\t":
        # The blank lines come back as an empty row, unless a quote has been left open.
        reader = csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error:
            continue
        for position, (_, row) in enumerate(rows[:_ROWS_ABOVE_HEADING]):
            if "username" in (columns := _columns(row)):
                if rows[-1][1]:
                    line = rows[-2][0] + 1 if rows[1:] else 1
                    raise Invalid(
                        msg("roster_open_quote", "Line {line}: a quotation mark is never closed.", line=line)
                    )
                return rows[position + 1 :], columns
    raise Invalid(
        msg(
            "roster_no_heading",
            "The roster must be CSV with a heading row that has a `username` (or 用户名, 学号) column, and "
            "if you like `password` (密码) and `name` (姓名).",
        )
    )


def _value(cell: str) -> str:
    """Exports, our grade sheet among them, write ="007" to keep a number as text."""
    return re.sub(r'^="(.*)"$', r"\1", cell.strip())


def _columns(row: list[str]) -> dict[str, int]:
    headings = [_heading(cell) for cell in row]
    return {
        field: headings.index(present[0])
        for field, names in _HEADINGS.items()
        if (present := [name for name in names if name in headings])
    }


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell)).casefold()


def _user(line: int, cells: dict[str, str]) -> NewUser:
    for field in ("username", "password"):
        if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cells.get(field, "")):
            raise Invalid(
                msg(
                    "roster_number_rounded",
                    "Line {line}: the spreadsheet has rounded the {field} to {value}. Format that "
                    "column as text, enter the numbers again, and save.",
                    line=line,
                    field=field,
                    value=cells[field],
                )
            )
    cells["name"] = " ".join(cells.get("name", "").split())
    try:
        return NewUser.model_validate({field: value for field, value in cells.items() if value})
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(
            msg(
                "roster_cell_invalid",
                "Line {line}: {field}: {cause}",
                line=line,
                field=str(first["loc"][0]),
                cause=describe_finding(first),
            )
        ) from error
