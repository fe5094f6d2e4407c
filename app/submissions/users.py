"""Changes to a user that reach their submissions too."""

from app.accounts import logic as accounts
from app.accounts.schemas import User, UserChange
from app.core.database import Database
from app.problems.catalog import Catalog
from app.queue.hub import DONE, TAKEN_BACK, USER_STOPPED, Hub
from app.seats import vacate
from app.submissions import logic, state, statistics


def change_user(catalog: Catalog, hub: Hub, username: str, change: UserChange) -> User:
    """Disabling also cancels the user's work, and statistics follow who is a service account."""
    with catalog.database.write() as connection:
        before = accounts.lock_user(connection, username)
        user = accounts.apply_change(connection, before, change)
        if change.disabled:
            logic.cancel_all(connection, catalog, hub, user.id)
        if user.is_service != before.is_service:
            statistics.recount(connection, state.problems_tried_by(connection, user.id))
    return user


def cancel_work(catalog: Catalog, hub: Hub, username: str) -> int:
    user = accounts.find_user(catalog.database, username)
    with catalog.database.write() as connection:
        return logic.cancel_all(connection, catalog, hub, user.id)


def delete_user(database: Database, hub: Hub, username: str) -> None:
    with database.write() as connection:
        user = accounts.lock_user(connection, username)
        vacate(connection, user.id)
        unfinished = state.delete_all_of(connection, user.id)
        accounts.delete(connection, user)
        hub.publish(connection, USER_STOPPED, [user.id])
        hub.publish(connection, TAKEN_BACK, unfinished)
        hub.publish(connection, DONE, unfinished)
