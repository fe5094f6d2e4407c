"""Finds the user of a token, and spares a program that calls again and again the trip to the database."""

from functools import partial

import sqlalchemy as sa
from fastapi.concurrency import run_in_threadpool

from app.accounts.tokens import Holder, holder_query, use_token
from app.core.database import Database, now
from app.core.threads import Threads

_MOST_TOKENS = 1024


class TokenCache:
    """Any commit empties it, so a revoked token is refused at once. For the event loop only."""

    def __init__(self, database: Database, session_idle_s: int, is_watched: sa.ColumnElement[bool]) -> None:
        """`is_watched` picks the users whose requests must pass the `Gate`."""
        self._query = holder_query(is_watched)
        self._database, self._session_idle_s = database, session_idle_s
        self._admitting = Threads(1)
        self._revision: int | None = None
        self._holders: dict[tuple[str, bool], Holder] = {}

    async def holder_of(self, token: str, is_cookie: bool, is_reading: bool) -> Holder | None:
        revision = self._database.revision()
        if revision is None or revision != self._revision or len(self._holders) >= _MOST_TOKENS:
            self._revision, self._holders = revision, {}
        holders = self._holders  # if they are outdated during the look-up, its answer is dropped with them
        found = holders.get((token, is_cookie))
        if found and (found.ask_again_at is None or now() < found.ask_again_at):
            return found
        look_up = partial(use_token, self._database, self._query, token, is_cookie, self._session_idle_s)
        # A class that submits all at once queues here, before it has cost much, and readers go past.
        found = await (run_in_threadpool(look_up) if is_reading else self._admitting.run_for(token, look_up))
        if found is None:
            return None
        holders[token, is_cookie] = found
        return found
