"""What staff tell an exam's open pages."""

from datetime import datetime

from app.accounts.schemas import User
from app.core.database import Database
from app.core.errors import Conflict, NotFound
from app.exams.changes import announce
from app.exams.lookup import find_exam
from app.exams.schemas import NewNotice, Notice
from app.queue.hub import Hub
from app.seats.tables import notices
from judge.model.messages import msg

MAX_NOTICES = 100


def post_notice(
    database: Database, hub: Hub, viewer: User, slug: str, given: NewNotice, now: datetime
) -> Notice:
    """A notice that only repeats the last one is not posted again, so a second click does no harm."""
    with database.write() as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        earlier = connection.execute(notices.select().filter_by(exam_id=exam.id).order_by("id")).all()
        if earlier and (earlier[-1].text, earlier[-1].before_start) == (given.text, given.before_start):
            return Notice(**earlier[-1]._mapping)
        if len(earlier) >= MAX_NOTICES:
            raise Conflict(msg("too_many_notices", "An exam has at most {most} notices.", most=MAX_NOTICES))
        notice = Notice(id=exam.revision, created_at=now, **vars(given))
        connection.execute(notices.insert().values(exam_id=exam.id, **vars(notice)))
        announce(connection, hub, exam.id)
    return notice


def withdraw_notice(database: Database, hub: Hub, viewer: User, slug: str, id: int) -> None:
    with database.write() as connection:
        exam = find_exam(connection, viewer, slug, lock=True)
        if not connection.execute(notices.delete().filter_by(exam_id=exam.id, id=id)).rowcount:
            raise NotFound(msg("notice_missing", "There is no such notice. It may have been withdrawn."))
        announce(connection, hub, exam.id)
