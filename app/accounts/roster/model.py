"""What a teacher says of a class list, and what was read from it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from app.accounts.schemas import NewUser
from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.packages.sheets import Row, refusal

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
