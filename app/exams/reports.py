"""What staff take from an exam: their own pupils' mistakes, grades and sources."""

import tempfile
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

import sqlalchemy as sa

from app.accounts.schemas import User
from app.accounts.tables import users
from app.core.database import Database
from app.exams.lookup import classes_by_pupil, find_exam, ids_of, problems_of, pupils_of
from app.exams.rules import marking_of
from app.exams.schemas import ExamMistake
from app.exams.scoring import counted_submissions, is_graded, points_for, settled_scores
from app.problems.catalog import Catalog
from app.problems.reading import titles_of
from app.submissions.reports import mistake_hints
from app.submissions.sheets import Sheet, SheetRow
from app.submissions.tables import IS_PENDING, QUIZ, contents, submissions
from judge.languages import language_named
from judge.packages.zipping import add_file

_SOURCE = sa.select(contents.c.source).filter_by(id=sa.bindparam("id"))


def common_mistakes(
    catalog: Catalog, viewer: User, slug: str, locale: str, *only: sa.ColumnElement[bool]
) -> list[ExamMistake]:
    """The known mistakes that participants made, with who made them. The commonest comes first."""
    group = submissions.c.problem, submissions.c.mistake, users.c.username
    query = sa.select(*group, sa.func.count()).join_from(submissions, users).group_by(*group)
    with catalog.database.read() as connection:
        id = find_exam(connection, viewer, slug).id
        named = is_graded(id, ids_of(pupils_of(id, viewer).where(*only))) & submissions.c.mistake.is_not(None)
        rows = connection.execute(query.where(named).order_by(*group)).all()
    hints = {problem: mistake_hints(catalog, problem, locale) for problem in {row.problem for row in rows}}
    found: dict[tuple[str, str], ExamMistake] = {}
    for problem, name, username, count in rows:
        hint = hints[problem].get(name)
        blank = ExamMistake(problem=problem, mistake=name, hint=hint, submissions=0, usernames=[])
        mistake = found.setdefault((problem, name), blank)
        mistake.submissions += count
        mistake.usernames.append(username)
    return sorted(found.values(), key=lambda each: (-len(each.usernames), -each.submissions))


def grade_sheet(catalog: Catalog, viewer: User, slug: str, locale: str) -> Sheet:
    """Each pupil's points on each problem. Raises Conflict while a result could change them."""
    with catalog.database.read() as connection:
        exam = find_exam(connection, viewer, slug)
        worth = {each.problem: each.points for each in problems_of(connection, exam.id)}
        titles, classes = titles_of(connection, worth, locale), classes_by_pupil(connection, viewer, exam.id)
        pupils = pupils_of(exam.id, viewer)
        listed = connection.execute(pupils.order_by(users.c.username_key)).all()
    scores, rows = settled_scores(catalog, marking_of(exam), ids_of(pupils)), []
    for id, username, name in listed:
        earned = [points_for(points, scores.get((id, problem), 0)) for problem, points in worth.items()]
        rows.append(SheetRow(username, name, classes.get(id, []), earned, sum(earned)))
    return Sheet(
        slug, exam.title, {each: f"{titles[each]} ({points:g})" for each, points in worth.items()}, rows
    )


def zip_of_sources(database: Database, scratch: Path, viewer: User, slug: str) -> BinaryIO:
    """A nameless file that holds the counted sources, in a folder for each pupil, and is gone once closed."""
    with database.read() as connection:
        exam = find_exam(connection, viewer, slug)
        whose = ids_of(pupils_of(exam.id, viewer))
        counted = counted_submissions(connection, marking_of(exam), whose, waits_for=IS_PENDING)
        file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        with ZipFile(file, "w") as archive:
            for each in counted:
                ending = ".json" if each.language == QUIZ else language_named(each.language).endings[0]
                name = f"{each.username}/{each.problem}{ending}"
                add_file(archive, name, connection.scalars(_SOURCE, {"id": each.id}).all())
    file.seek(0)
    return file
