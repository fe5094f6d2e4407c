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


def read_roster(data: bytes) -> list[NewUser]:
    """Raises Invalid, naming the line, unless the whole list is usable."""
    rows, columns = _table(decode_text(data))
    found: dict[str, tuple[int, NewUser]] = {}
    for line, row in rows:
        cells = {field: row[column].strip() for field, column in columns.items() if column < len(row)}
        if not any(cells.values()) or _heading(cells.get("username", "")) in _HEADINGS["username"][:1]:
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
    tables = []
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, row) for row in reader]
        except csv.Error:
            continue
        for position, (_, row) in enumerate(rows[:_ROWS_ABOVE_HEADING]):
            if "username" in (columns := _columns(row)):
                tables.append((rows[position + 1 :], columns))
                break
    if not tables:
        raise Invalid(
            "The roster must be CSV with a heading row that has a `username` (or 用户名, 学号) column, "
            "and if you like `password` (密码) and `name` (姓名)."
        )
    return tables[0]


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
