"""What the service needs of a queue."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import sqlalchemy as sa
from pydantic import BaseModel

from app.dispatch.tasks import Answer, Task


class Ticket(NamedTuple):
    id: int
    user_id: int
    language: str
    is_rejudge: bool


class Language(BaseModel):
    name: str
    version: str
    libraries: list[str]


class WorkerInfo(BaseModel):
    name: str
    slots: int
    busy_slots: int
    languages: list[Language]


class Queue(Protocol):
    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket], already_waiting: int) -> None:
        """Takes effect if and when the transaction commits. `already_waiting` counts that user's others."""

    async def perform(self, task: Task[Answer]) -> Answer:
        """Raises ProblemError as the task does, or Unavailable."""

    def workers(self) -> list[WorkerInfo]: ...

    def languages(self) -> list[Language]:
        """What may be submitted, even if no worker for it is running just now."""

    def stop(self) -> None:
        """Takes no more work from other nodes, and gives what it has a little time to finish."""
