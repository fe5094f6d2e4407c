"""What a teacher takes from an exam: its participants, their mistakes, the grades and the sources."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import BinaryIO
from zipfile import ZipFile

import sqlalchemy as sa

from app.accounts.tables import users
from app.core.database import Database
from app.exams.planning import find_exam, problems_of, pupils_of
from app.exams.schemas import ExamMistake, Participant
from app.exams.scoring import counted_submissions, is_graded, points_for
from app.problems.catalog import Catalog
from app.seats import SEATS, Seat, late_share_of
from app.seats.tables import IS_PARTICIPANT, exams
from app.submissions.grades import as_sheet, best_scores
from app.submissions.reports import mistake_hints
from app.submissions.tables import contents, submissions
from judge.languages import language_named
from judge.packages.zipping import add_file

_SOURCE = sa.select(contents.c.source).filter_by(id=sa.bindparam("id"))


def participants(database: Database, slug: str, now: datetime) -> list[Participant]:
    people = SEATS.add_columns(users.c.username, users.c.name, users.c.class_name).where(IS_PARTICIPANT)
    with database.read() as connection:
        this = exams.c.id == find_exam(connection, slug).id
        rows = connection.execute(people.where(this).order_by(users.c.username_key)).all()
    found = []
    for *fields, username, name, class_name in rows:
        seat = Seat(*fields)
        times = seat._asdict() | {"phase": seat.phase(now), "deadline": seat.deadline}
        found.append(Participant(username=username, name=name, class_name=class_name, **times))
    return found


def common_mistakes(catalog: Catalog, slug: str, locale: str) -> list[ExamMistake]:
    """The known mistakes that participants made, with who made them. The commonest comes first."""
    group = submissions.c.problem, submissions.c.mistake, users.c.username
    query = sa.select(*group, sa.func.count()).join_from(submissions, users).group_by(*group)
    with catalog.database.read() as connection:
        named = is_graded(find_exam(connection, slug).id) & submissions.c.mistake.is_not(None)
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


def grade_sheet(catalog: Catalog, slug: str) -> bytes:
    """Each pupil's points on each problem, as CSV. Raises Conflict while a result could change them."""
    with catalog.database.read() as connection:
        exam = find_exam(connection, slug)
        problems = problems_of(connection, exam.id)
        pupils = connection.execute(pupils_of(exam.id).order_by(users.c.username_key)).all()
    scores = best_scores(catalog, is_graded(exam.id), late_share_of(exam.late_penalty))
    rows = [
        (username, name, [points_for(each.points, scores.get((id, each.problem), 0)) for each in problems])
        for id, username, name, _ in pupils
    ]
    return as_sheet([each.problem for each in problems], rows)


def zip_of_sources(database: Database, scratch: Path, slug: str) -> BinaryIO:
    """A nameless file that holds the counted sources, in a folder for each pupil, and is gone once closed."""
    with database.read() as connection:
        exam = find_exam(connection, slug)
        file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        with ZipFile(file, "w") as archive:
            for each in counted_submissions(connection, exam.id, late_share_of(exam.late_penalty)):
                name = f"{each.username}/{each.problem}{language_named(each.language).endings[0]}"
                add_file(archive, name, connection.scalars(_SOURCE, {"id": each.id}).all())
    file.seek(0)
    return file
