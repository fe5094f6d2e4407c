"""What goes into PgQueuer, and the replies that come back."""

import asyncio
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import asyncpg
import psycopg
import sqlalchemy as sa
from pgqueuer import AsyncpgDriver, Queries
from pgqueuer.queries import SyncQueries
from psycopg.rows import dict_row
from pydantic import BaseModel

from app.core.database import Database
from app.core.errors import Refusal
from app.queue.queue import STORED_LANE, TaskTicket, Ticket
from app.queue.tasks import Task
from judge.model.messages import Message
from judge.model.problem import ProblemError

_TASK_LANE = "task"
_PART_LANE = "task-part"
_LARGE_PAYLOAD = 1 << 20


class Entrypoint(NamedTuple):
    """PgQueuer's name for a line of entries. A worker claims only from those whose languages it all has."""

    lane: str
    languages: frozenset[str]

    @classmethod
    def parse(cls, name: str) -> "Entrypoint":
        lane, _, languages = name.partition(":")
        return cls(lane, frozenset(languages.split(",")))

    @property
    def is_task(self) -> bool:
        return self.lane.startswith(_TASK_LANE)

    @property
    def is_part(self) -> bool:
        return self.lane.startswith(_PART_LANE)

    def __str__(self) -> str:
        return f"{self.lane}:{','.join(sorted(self.languages))}"


class Reply(BaseModel):
    """How a task ended: with an answer, or with an error to raise where it was asked for."""

    answer: str | None = None  # JSON
    error: str = ""  # the name of its class
    message: Message | None = None
    retry_after_s: int | None = None

    @classmethod
    def of(cls, error: ProblemError | Refusal) -> "Reply":
        retry_after_s = error.retry_after_s if isinstance(error, Refusal) else None
        return cls(error=type(error).__name__, message=error.message, retry_after_s=retry_after_s)

    def raise_if_error(self) -> None:
        if self.message:
            refusal = {kind.__name__: kind for kind in Refusal.__subclasses__()}.get(self.error)
            raise refusal(self.message, self.retry_after_s) if refusal else ProblemError(self.message)


class _InTransaction:
    """PgQueuer's own synchronous driver insists on autocommit."""

    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection

    def fetch(self, query: str, *args: object) -> list[dict[str, object]]:
        driver: Any = self._connection.connection.dbapi_connection  # a detached one has no other
        try:
            with psycopg.RawCursor(driver, row_factory=dict_row) as cursor:
                return cursor.execute(query, args or None).fetchall()
        except psycopg.OperationalError as error:
            raise sa.exc.OperationalError(None, None, error) from error


def enqueue_tickets(connection: sa.Connection, tickets: Sequence[Ticket | TaskTicket]) -> None:
    if tickets:
        entrypoints = [str(Entrypoint(ticket.lane, ticket.languages)) for ticket in tickets]
        payloads: list[bytes | None] = [json.dumps(ticket).encode() for ticket in tickets]
        SyncQueries(_InTransaction(connection)).enqueue(entrypoints, payloads, [0] * len(tickets))


def ticket_in(entrypoint: Entrypoint, payload: list[Any]) -> Ticket | TaskTicket:
    kind = TaskTicket if entrypoint.lane.startswith(STORED_LANE) else Ticket
    fields: list[Any] = [tuple(each) if isinstance(each, list) else each for each in payload]
    return kind(*fields)


def enqueue_task(connection: sa.Connection, id: int, task: Task[Any], languages: frozenset[str]) -> None:
    entrypoint = Entrypoint(f"{_PART_LANE if task.is_part else _TASK_LANE}-{task.owner}", languages)
    SyncQueries(_InTransaction(connection)).enqueue(str(entrypoint), str(id).encode())


def close_after_large(connection: sa.Connection, payload: str | None) -> None:
    """Keeps the connection out of the pool, as libpq never shrinks the buffers of a large value."""
    if payload and len(payload) > _LARGE_PAYLOAD:
        connection.detach()


async def connect(database: Database) -> Any:
    return await asyncpg.connect(**database.asyncpg_arguments(), command_timeout=30)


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
