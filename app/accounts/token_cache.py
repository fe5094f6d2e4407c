"""Finds the user of a token, and spares a program that calls again and again the trip to the database."""

from fastapi.concurrency import run_in_threadpool

from app.accounts.logic import user_for_token
from app.accounts.schemas import User
from app.core.database import Database
from app.core.threads import Threads

_MOST_TOKENS = 1024


class TokenCache:
    """Any commit empties it, so a revoked token is refused at once. For the event loop only."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._admitting = Threads(1)
        self._revision: int | None = None
        self._users: dict[str, User] = {}

    async def user_for(self, token: str, is_reading: bool) -> User | None:
        revision = self._database.revision()
        if revision is None or revision != self._revision or len(self._users) >= _MOST_TOKENS:
            self._revision, self._users = revision, {}
        users = self._users  # if they are outdated during the look-up, its answer is dropped with them
        if token in users:
            return users[token]
        if is_reading:
            found = await run_in_threadpool(user_for_token, self._database, token)
        else:
            # A class that submits all at once queues here, before it has cost much, and readers go past.
            found = await self._admitting.run_for(token, user_for_token, self._database, token)
        if found:
            users[token] = found
        return found
