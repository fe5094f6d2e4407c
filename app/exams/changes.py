"""How every change to an exam begins and ends. The exam's row is locked throughout."""

import sqlalchemy as sa

from app.accounts.tables import users
from app.queue.hub import Hub
from app.seats import EXAM_CHANGED, SEATS, Seat, refresh_end
from app.seats.tables import exams, seats
from app.submissions import state
from app.submissions.tables import submissions


def note_work(connection: sa.Connection, exam_id: int) -> None:
    """Comes before a change that could take someone's start or seat, and so show them withheld results."""
    has_work = sa.exists().where(submissions.c.exam_id == exam_id, submissions.c.user_id == seats.c.user_id)
    unnoted = seats.update().filter_by(exam_id=exam_id, has_worked=False)
    connection.execute(unnoted.where(has_work).values(has_worked=True))


def settle_times(connection: sa.Connection, exam_id: int) -> None:
    """Work that a later deadline now covers stops being late; none becomes so."""
    refresh_end(connection, exam_id)
    late = (
        SEATS.add_columns(submissions.c.id, submissions.c.created_at)
        .join(submissions, (submissions.c.exam_id == exams.c.id) & (submissions.c.user_id == users.c.id))
        .where(exams.c.id == exam_id, submissions.c.late)
    )
    rows = connection.execute(late)
    state.mark_on_time(
        connection, [id for *seat, id, arrived_at in rows if arrived_at < Seat(*seat).deadline]
    )


def announce(connection: sa.Connection, hub: Hub, exam_id: int) -> None:
    """Tells the open pages."""
    connection.execute(exams.update().filter_by(id=exam_id).values(revision=exams.c.revision + 1))
    hub.publish(connection, EXAM_CHANGED, [exam_id])
