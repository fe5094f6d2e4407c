"""Walks down a sheet: takes each row of headings, and sorts the other rows into pupils and the rest."""

import re

from app.accounts.logic import name_key
from app.accounts.roster.cells import RowFault, Table
from app.accounts.roster.headings import find_columns, has_digit, has_heading, meaning_of, start_of_table
from app.accounts.roster.model import IGNORE, SHEET, Column, Roster
from app.accounts.roster.remarks import why_no_pupil
from app.accounts.schemas import NewUser
from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.packages.sheets import Row, refusal

MAX_USERS = 5000

_IS_HEADING = msg("row_is_heading", "It is a row of headings.")
_EXAMPLES = 3
_UNNAMED_SHEET = re.compile(r"(sheet|page|table|tabelle|feuil|hoja|工作表)\s*\d*( \(\d+\))?", re.I)


class SheetReader:
    """Adds the rows of one sheet after another to a roster."""

    def __init__(self, roster: Roster, has_sheets: bool) -> None:
        self.roster, self._layout, self._has_sheets = roster, roster.layout, has_sheets
        self._seen: dict[str, list[tuple[Row, NewUser]]] = {}
        self._keys: list[str] = []  # of the present heading's columns
        self._table = Table()

    def read(self, rows: list[Row]) -> None:
        start, is_heading = start_of_table(rows)
        first, width = rows[start], max(len(row.cells) for row in rows)
        self._take_heading(first if is_heading else first._replace(cells=[""] * width))
        if is_heading and not has_heading(rows):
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
            if "username" not in self._table.positions:
                self._note_examples(row)
            elif self._is_heading(row):  # several lists may be pasted together
                self._take_heading(row)
                self.roster.left_out.append((row, _IS_HEADING))
            else:
                self._read_row(row, is_below_list=row.line > last_numbered)

    def _read_row(self, row: Row, is_below_list: bool) -> None:
        last_pupil = self.roster.rows[-1] if self.roster.rows else None
        is_included = row.key in self._layout.include
        reason = None if is_included else why_no_pupil(self._table, row, last_pupil, is_below_list)
        if not reason:
            self._note_examples(row)
        if row.key in self._layout.skip:
            reason = msg("row_skipped", "You left it out.")
        try:
            if reason := reason or self._add(row):
                self.roster.left_out.append((row, reason))
        except RowFault as fault:
            self.roster.faults.append((row, fault.message))

    def _is_heading(self, row: Row) -> bool:
        username = self._table.cell(row, "username")
        if row.key in self._layout.include or not username:
            return False
        if [username] == self._table.heading[self._table.positions["username"] :][:1]:
            return True
        columns = {} if has_digit(username) else find_columns(row.cells)
        return "username" in columns and len(columns) >= max(2, len(self._table.positions))

    def _take_heading(self, row: Row) -> None:
        cells, said = row.cells, self._layout.columns
        positions = find_columns(cells)
        self._keys = [
            cell if cell and cells.count(cell) == 1 else f"#{at + 1}" for at, cell in enumerate(cells)
        ]
        if "class_name" not in positions:
            positions.pop("year", None)
        guessed = {at: name for name, at in positions.items()}
        if "username" in positions and "username" not in said.values():
            _require_one_list(row, cells[positions["username"]])
        for at, key in enumerate(self._keys):
            if key in said:
                positions = {name: other for name, other in positions.items() if other != at}
                positions |= {} if said[key] == IGNORE else {said[key]: at}
        self._table = Table(cells, positions)
        fields = {at: name for name, at in positions.items()}
        for at, key in enumerate(self._keys):
            if cells[at] or at in fields:
                self._offer(key, guessed.get(at, IGNORE), fields.get(at, IGNORE))
        if self._has_sheets:
            is_class = "class_name" not in positions and not _UNNAMED_SHEET.fullmatch(row.sheet)
            guess = "class_name" if is_class else IGNORE
            self._table.class_of_sheet = row.sheet if said.get(SHEET, guess) == "class_name" else ""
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
        for name in {"class_name", "year"} & self._table.positions.keys():
            listed = [row for row in rows if self._table.cell(row, "username") and not self._is_heading(row)]
            given = [cell for row in listed if (cell := self._table.cell(row, name))]
            is_sparse = 0 < len(given) == len(set(given)) < len(listed) / 2
            if is_sparse and self._table.cell(listed[0], name):
                at, above = self._table.positions[name], ""
                for row in listed:
                    row.cells.extend([""] * (at + 1 - len(row.cells)))
                    above = row.cells[at] = row.cells[at] or above

    def _is_numbered(self, row: Row) -> bool:
        username = self._table.cell(row, "username")
        return username.isascii() and has_digit(username)

    def _add(self, row: Row) -> Message | None:
        """Adds a row's pupil, or says why there is no need."""
        pupil = self._table.pupil_in(row, self._layout)
        earlier = self._seen.setdefault(name_key(pupil.username), [])
        if any(each == pupil for _, each in earlier):
            return msg("row_is_repeat", "It repeats an earlier row.")
        for first_row, first in earlier[:1]:  # one pupil may be listed in two classes
            if not pupil.name or first != pupil.model_copy(update={"class_name": first.class_name}):
                raise RowFault(_repeated(pupil, first_row, first))
        earlier.append((row, pupil))
        self.roster.pupils.append(pupil)
        self.roster.rows.append(row)
        if len(self.roster.pupils) > MAX_USERS:
            raise Invalid(msg("roster_too_long", "A roster may have at most {count} users.", count=MAX_USERS))
        return None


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
