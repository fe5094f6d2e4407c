"""Changes to a user that reach their submissions too."""

from app.access.users import apply_change, lock_managed
from app.accounts import logic as accounts
from app.accounts.schemas import Account, User, UserChange
from app.core.database import Database
from app.problems.catalog import Catalog
from app.queue.hub import DONE, TAKEN_BACK, USER_STOPPED, Hub
from app.seats.drawing import seating, vacate
from app.submissions import logic, state, statistics
from app.submissions.scope import IS_PRACTICE


def change_user(catalog: Catalog, hub: Hub, viewer: User, username: str, change: UserChange) -> Account:
    """Disabling cancels the user's work, except in exams. Statistics follow who is a service account."""
    with seating(catalog.database) as connection:
        before = lock_managed(connection, viewer, username)
        user = apply_change(connection, viewer, before, change)
        if change.disabled:
            cancelled = logic.cancel_all(connection, catalog, hub, user.id, IS_PRACTICE)
            state.mark_unsettled(connection, [] if user.is_trusted else cancelled)
        if user.is_service != before.is_service:
            statistics.recount(connection, state.problems_tried_by(connection, user.id))
    return user


def cancel_work(catalog: Catalog, hub: Hub, username: str) -> int:
    with catalog.database.write() as connection:
        return len(logic.cancel_all(connection, catalog, hub, accounts.find_user(connection, username).id))


def delete_user(database: Database, hub: Hub, viewer: User, username: str) -> None:
    with seating(database) as connection:
        user = lock_managed(connection, viewer, username)
        vacate(connection, user.id)
        unfinished = state.delete_all_of(connection, user.id)
        accounts.delete(connection, user)
        hub.publish(connection, USER_STOPPED, [user.id])
        hub.publish(connection, TAKEN_BACK, unfinished)
        hub.publish(connection, DONE, unfinished)
