"""What goes into PgQueuer, and the notifications that come back."""

import asyncio
import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import asyncpg
import psycopg
import sqlalchemy as sa
from pgqueuer import AsyncpgDriver, Queries
from pgqueuer.queries import SyncQueries
from psycopg.rows import dict_row
from pydantic import BaseModel

from app.database import Database
from app.dispatch.hub import Topic
from app.dispatch.queue import Ticket

CHANNEL = "emberjudge"
_REJUDGE_PRIORITY = -(2**30)
_IDS_PER_NOTIFICATION = 300  # a payload must stay under 8,000 bytes


class Lane(StrEnum):
    """A worker holds a limited number of jobs from each lane, so that a full one never blocks another."""

    FIRST = "first"  # from a user with nothing else waiting
    MORE = "more"
    REJUDGE = "rejudge"
    TASK = "task"

    def entrypoint(self, language: str) -> str:
        """A worker registers only the languages that it has."""
        return f"{self}:{language}"


class Reply(BaseModel):
    """How a task ended: exactly one of these."""

    answer: str | None = None  # JSON
    problem_error: str | None = None
    unavailable: str | None = None


class _InTransaction:
    """PgQueuer's own synchronous driver insists on autocommit."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection

    def fetch(self, query: str, *args: object) -> list[dict[str, object]]:
        driver: Any = self._connection.connection.driver_connection
        try:
            with psycopg.RawCursor(driver, row_factory=dict_row) as cursor:
                return cursor.execute(query, args or None).fetchall()
        except psycopg.OperationalError as error:
            raise sa.exc.OperationalError(None, None, error) from error


def enqueue_tickets(connection: sa.Connection, tickets: Sequence[Ticket], already_waiting: int) -> None:
    """A user's n-th waiting submission ranks with every other user's n-th, which makes them take turns."""
    entrypoints, priorities = [], []
    for place, ticket in enumerate(tickets, already_waiting):
        lane = Lane.REJUDGE if ticket.is_rejudge else Lane.MORE if place else Lane.FIRST
        entrypoints.append(lane.entrypoint(ticket.language))
        priorities.append(_REJUDGE_PRIORITY if ticket.is_rejudge else -place)
    if tickets:
        payloads: list[bytes | None] = [json.dumps(ticket).encode() for ticket in tickets]
        SyncQueries(_InTransaction(connection)).enqueue(entrypoints, payloads, priorities)


def enqueue_task(connection: sa.Connection, id: int, language: str) -> None:
    SyncQueries(_InTransaction(connection)).enqueue(Lane.TASK.entrypoint(language), str(id).encode())


def announce(connection: sa.Connection, topic: Topic, ids: Sequence[int]) -> None:
    for start in range(0, len(ids), _IDS_PER_NOTIFICATION):
        payload = json.dumps([topic, ids[start : start + _IDS_PER_NOTIFICATION]])
        connection.execute(sa.select(sa.func.pg_notify(CHANNEL, payload)))


async def connect(database: Database) -> Any:
    return await asyncpg.connect(database.libpq_url, timeout=5, command_timeout=30)


def install(database: Database) -> None:
    """Makes or upgrades PgQueuer's tables, which are its own affair and not in our migrations."""

    async def run() -> None:
        connection = await connect(database)
        try:
            queries = Queries(AsyncpgDriver(connection))
            await (queries.upgrade() if await queries.schema_is_installed() else queries.install())
        finally:
            await connection.close()

    asyncio.run(run())
