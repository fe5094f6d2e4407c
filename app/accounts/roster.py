"""Reads a class list, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata

from pydantic import ValidationError

from app.accounts.logic import name_key
from app.accounts.schemas import NewUser
from app.errors import Invalid
from judge.packages import decode_text

MAX_USERS = 5000

_HEADINGS = {
    "username": ("username", "user", "login", "用户名", "账号", "帐号", "studentid", "学号"),
    "password": ("password", "密码", "初始密码"),
    "name": ("name", "fullname", "realname", "姓名"),
}
_ROWS_ABOVE_HEADING = 20
_WORKBOOK_MARKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls


def read_roster(data: bytes) -> list[NewUser]:
    """Raises Invalid, naming the line, unless the whole list is usable."""
    if data.startswith(_WORKBOOK_MARKS):
        raise Invalid("This is a workbook. In the spreadsheet program, save it as CSV.")
    rows, columns = _table(decode_text(data))
    found: dict[str, tuple[int, NewUser]] = {}
    for line, row in rows:
        cells = {field: _value(row[column]) for field, column in columns.items() if column < len(row)}
        if not any(cells.values()) or _columns(row) == columns:  # several lists may be pasted together
            continue
        user = _user(line, cells)
        first_line, _ = found.setdefault(name_key(user.username), (line, user))
        if first_line != line:
            raise Invalid(f"Line {line}: the username {user.username} is on line {first_line} too.")
        if len(found) > MAX_USERS:
            raise Invalid(f"A roster may have at most {MAX_USERS} users.")
    if not found:
        raise Invalid("The roster has no users below its heading.")
    return [user for _, user in found.values()]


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
                    raise Invalid(f"Line {line}: a quotation mark is never closed.")
                return rows[position + 1 :], columns
    raise Invalid(
        "The roster must be CSV with a heading row that has a `username` (or 用户名, 学号) column, "
        "and if you like `password` (密码) and `name` (姓名)."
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
                f"Line {line}: the spreadsheet has rounded the {field} to {cells[field]}. "
                "Format that column as text, enter the numbers again, and save."
            )
    cells["name"] = " ".join(cells.get("name", "").split())
    try:
        return NewUser.model_validate({field: value for field, value in cells.items() if value})
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(f"Line {line}: {first['loc'][0]}: {first['msg']}") from error
