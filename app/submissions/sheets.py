"""A sheet of grades as CSV: with fixed names for a program, or with titles for a teacher."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from fastapi import Query, Response

from app.core.downloads import csv_download
from app.core.spreadsheets import as_cell, as_csv
from app.core.translation import translate
from judge.model.messages import msg
from judge.model.results import to_hundredths

Titles = Annotated[bool, Query(description="Headings for people, in your locale, and a column of classes.")]
CSV: dict[int | str, dict[str, object]] = {200: {"content": {"text/csv": {}}}}

_HEADINGS = msg("sheet_username", "Username"), msg("sheet_name", "Name"), msg("sheet_class", "Class")
_TOTAL = msg("sheet_total", "Total")


class SheetRow(NamedTuple):
    username: str
    name: str
    classes: Sequence[str]
    points: Sequence[float | None]  # none where the pupil took no part
    total: float | None


class Sheet(NamedTuple):
    slug: str
    title: str
    columns: dict[str, str]  # titles by slug
    rows: list[SheetRow]

    def download(self, has_titles: bool, locale: str) -> Response:
        if has_titles:
            headings = [translate(each, locale) for each in _HEADINGS]
            headings += [*self.columns.values(), translate(_TOTAL, locale)]
            name = translate(msg("sheet_file", "{title} grades", title=self.title), locale)
        else:
            headings, name = ["username", "name", *self.columns, "total"], f"{self.slug}-grades"
        lines = [list(map(as_cell, headings))]
        for row in self.rows:
            texts = [row.username, row.name, *([", ".join(row.classes)] if has_titles else [])]
            numbers = [
                "" if each is None else f"{to_hundredths(each):.15g}" for each in (*row.points, row.total)
            ]
            lines.append([*map(as_cell, texts), *numbers])
        return csv_download(as_csv(lines), name)
