"""Makes a pupil of a row's cells, and undoes what spreadsheets do to them."""

import re
from dataclasses import dataclass, field

from pydantic import ValidationError

from app.accounts.roster.model import FIELD_NAMES, Layout
from app.accounts.schemas import NewUser
from judge.model.messages import MessageError, msg
from judge.model.validation import describe_finding
from judge.packages.sheets import Row

HAN = "[\u3400-\u9fff]"
# What a spreadsheet makes of the class 7-1. With the day first, it could as well have been 1-7.
_MONTH_AND_DAY = re.compile(r"\d{4}[-/]0?(\d\d?)[-/]0?(\d\d?)|0?(\d\d?)月0?(\d\d?)日")
_DAY_AND_MONTH = re.compile(r"\d\d?-(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


class RowFault(MessageError):
    """Why a pupil's row cannot be read."""


@dataclass
class Table:
    """What the cells mean in the rows below one heading."""

    heading: list[str] = field(default_factory=list)
    positions: dict[str, int] = field(default_factory=dict)  # of the fields that have a column
    class_of_sheet: str = ""  # for the rows that name no class

    def cell(self, row: Row, name: str) -> str:
        position = self.positions.get(name, len(row.cells))
        return row.cells[position] if position < len(row.cells) else ""

    def name_in(self, row: Row) -> str:
        first, last = self.cell(row, "first_name"), self.cell(row, "last_name")
        is_chinese = re.fullmatch(f"{HAN}+", last + first)
        name = " ".join(
            (self.cell(row, "name") or (last + first if is_chinese else f"{first} {last}")).split()
        )
        return re.sub(f"^({HAN}) ({HAN})$", r"\1\2", name)  # lists pad two characters to the width of three

    def pupil_in(self, row: Row, layout: Layout) -> NewUser:
        """Raises RowFault if the row is unusable."""
        self._check_cells(row)
        username, class_name = _whole_number(self.cell(row, "username")), self._class_in(row)
        if layout.prefix and username:
            if not (prefix := "-".join(re.findall(r"\w+", class_name or layout.class_name))):
                raise RowFault(msg("roster_no_prefix", "it has no class to put before its username."))
            username = f"{prefix}-{username}"
        values = {
            "username": username,
            "name": self.name_in(row),
            "class_name": class_name,
            "password": self.cell(row, "password"),
        }
        try:
            return NewUser.model_validate({name: value for name, value in values.items() if value})
        except ValidationError as error:
            first = error.errors()[0]
            name = FIELD_NAMES[str(first["loc"][0])]
            cause = msg("roster_cell_invalid", "{field}: {cause}", field=name, cause=describe_finding(first))
            raise RowFault(cause) from error

    def _class_in(self, row: Row) -> str:
        name, year = (
            _whole_number(" ".join(self.cell(row, each).split())) for each in ("class_name", "year")
        )
        if _DAY_AND_MONTH.fullmatch(name):
            raise RowFault(
                msg(
                    "roster_class_is_date",
                    "the spreadsheet has turned the class into the date {value}. Format that column as text, "
                    "enter the classes again, and save.",
                    value=name,
                )
            )
        if date := _MONTH_AND_DAY.fullmatch(name):
            name = "-".join(filter(None, date.groups()))
        name = name or self.class_of_sheet
        # 1 after the year 1 is a class of its own, whereas 1B or 一(2)班 has its year already.
        if not (name and year) or re.match(rf"{re.escape(year.removesuffix('年级'))}(?![\d班]|$)", name):
            return name
        return f"{year}-{name}" if year[-1:].isdigit() and name[0].isdigit() else year + name

    def _check_cells(self, row: Row) -> None:
        if any(row.cells[len(self.heading) :]):
            raise RowFault(
                msg(
                    "roster_extra_cell",
                    "it has more cells than there are headings. Put quotation marks around a value with "
                    "a comma.",
                )
            )
        for name in "username", "password":
            if re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+", cell := self.cell(row, name)):
                raise RowFault(
                    msg(
                        "roster_number_rounded",
                        "the spreadsheet has rounded the {field} to {value}. Format that column as text, "
                        "enter the numbers again, and save.",
                        field=FIELD_NAMES[name],
                        value=cell,
                    )
                )


def _whole_number(cell: str) -> str:
    """A program that took the column for numbers writes 2027002 as 2027002.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)
