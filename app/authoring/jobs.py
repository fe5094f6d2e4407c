"""Work that outlasts the request which asked for it.

A job runs in the server that accepted it, and gives its tasks to any worker. All that is known of it is in
the database, so every server can show it or cancel it. Its own server keeps marking it as alive, and a job
that nobody marks any more reads as interrupted.
"""

import asyncio
import contextvars
import copy
import json
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

import anyio
import sqlalchemy as sa
import structlog
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from app.authoring.job_tables import jobs
from app.core.database import Database, now
from app.core.errors import NotFound, Refusal
from app.core.failures import cause_of_failure
from app.core.schemas import Failure
from app.core.translation import translate
from app.queue.progress import ProgressRecorder, progress
from judge.model.messages import Message, MessageError, msg

_HEARTBEAT_S = 1
_LOST_AFTER = timedelta(seconds=30)
_KEPT_FOR = timedelta(days=7)
_STARTING = msg("step_starting", "Starting")

Status = Literal["running", "done", "failed", "cancelled"]

log = structlog.get_logger()


class JobFailure(Failure):
    status: int = Field(description="The HTTP status that the call would have had.")


class _Error(BaseModel):
    status: int
    message: Message


_INTERRUPTED = _Error(
    status=503, message=msg("job_interrupted", "The server stopped before this was finished. Start it again.")
)


class Job(BaseModel):
    id: str
    kind: str = Field(description="Such as `upload` or `import`.")
    subject: str = Field(description="What it works on, such as a problem's slug.")
    status: Status
    created_at: datetime
    step: str = Field(description="What it is doing, or did last.")
    done: int
    total: int = Field(description="The length of this step; 0 if that is not known.")
    result: dict[str, Any] | None = Field(description="What the call would have answered had it waited.")
    error: JobFailure | None
    cause: Message | None = Field(None, exclude=True)  # the error with its parameters, for pages


@dataclass
class Running:
    """A job as its own work sees it."""

    id: str
    progress: ProgressRecorder
    result: BaseModel | None = None  # what to keep if the work fails or is cancelled halfway


JobFunction = Callable[[Running], Awaitable[BaseModel]]


class Jobs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_progress: set[asyncio.Task[None]] = set()
        self._owner_id: int | None = None

    def of(self, owner_id: int | None) -> "Jobs":
        """The jobs of one teacher, who finds no others. Those of no owner are the admins'."""
        own = copy.copy(self)
        own._owner_id = owner_id
        return own

    async def start(self, kind: str, subject: str, locale: str, work: JobFunction) -> Job:
        """Starts the work and returns at once. Whatever the work raises becomes the job's error."""
        id = await run_in_threadpool(self._insert, kind, subject)
        running = Running(id, ProgressRecorder(self._database, id))
        future = asyncio.create_task(self._run(running, work), context=contextvars.Context())
        self._in_progress.add(future)
        future.add_done_callback(self._in_progress.discard)
        return await run_in_threadpool(self.get, id, locale)

    def get(self, id: str, locale: str) -> Job:
        if job := self._newest(locale, jobs.c.id == id):
            return job
        raise NotFound(msg("job_missing", "There is no such job. Jobs are kept for a week."))

    def latest(self, kind: str, subject: str, locale: str) -> Job | None:
        return self._newest(locale, jobs.c.kind == kind, jobs.c.subject == subject)

    def cancel(self, id: str, locale: str) -> Job:
        """The work stops at its server's next heartbeat. What it has published by then stays."""
        self.get(id, locale)
        with self._database.write() as connection:
            connection.execute(_while_running(id).values(status="cancelled"))
        return self.get(id, locale)

    async def _run(self, running: Running, work: JobFunction) -> None:
        status: Status = "failed"
        error: _Error | None = _INTERRUPTED
        try:
            with anyio.CancelScope() as scope:
                heartbeat = asyncio.create_task(self._beat(running.id, scope))
                try:
                    running.result = await work(running)
                finally:
                    heartbeat.cancel()
            status, error = "cancelled" if scope.cancelled_caught else "done", None
        except MessageError as refusal:
            error = _Error(
                status=refusal.status if isinstance(refusal, Refusal) else 422, message=refusal.message
            )
        except Exception as failure:
            log.error("job failed", job=running.id, exc_info=failure)
            error = _Error(status=500, message=cause_of_failure(failure))
        finally:
            # A stopping server cancels every task, which would withdraw a call that has not begun.
            loop = asyncio.get_running_loop()
            await asyncio.shield(loop.run_in_executor(None, self._finish, running, status, error))

    async def _beat(self, id: str, work: anyio.CancelScope) -> None:
        while True:
            await asyncio.sleep(_HEARTBEAT_S)
            with suppress(sa.exc.SQLAlchemyError):  # the next beat tries again
                if not await asyncio.to_thread(self._mark_alive, id):
                    work.cancel()

    def _insert(self, kind: str, subject: str) -> str:
        id, moment = secrets.token_hex(16), now()
        old = sa.select(jobs.c.id).where(jobs.c.seen_at < moment - _KEPT_FOR)
        with self._database.write() as connection:
            connection.execute(progress.delete().where(progress.c.id.in_(old)))
            connection.execute(progress.insert().values(id=id, done=0, total=0))
            connection.execute(
                jobs.insert().values(id=id, kind=kind, subject=subject, status="running"),
                {"created_at": moment, "seen_at": moment, "owner_id": self._owner_id},
            )
        return id

    def _mark_alive(self, id: str) -> bool:
        with self._database.write() as connection:
            return bool(connection.execute(_while_running(id).values(seen_at=now())).rowcount)

    def _finish(self, running: Running, status: Status, error: _Error | None) -> None:
        """Work that ended before it heard of a cancellation counts as done, since its effects stay."""
        values = {
            "status": status,
            "result": running.result and running.result.model_dump_json(),
            "error": error and error.model_dump_json(),
        }
        with self._database.write() as connection:
            connection.execute(jobs.update().where(jobs.c.id == running.id).values(values))

    def _newest(self, locale: str, *conditions: sa.ColumnElement[bool]) -> Job | None:
        query = sa.select(jobs, progress.c.step, progress.c.done, progress.c.total).join(progress)
        query = query.where(jobs.c.owner_id == self._owner_id)
        with self._database.read() as connection:
            row = connection.execute(
                query.where(*conditions).order_by(jobs.c.created_at.desc()).limit(1)
            ).first()
        if row is None:
            return None
        status, error = row.status, row.error and _Error.model_validate_json(row.error)
        if status == "running" and row.seen_at < now() - _LOST_AFTER:
            status, error = "failed", _INTERRUPTED
        return Job(
            id=row.id,
            kind=row.kind,
            subject=row.subject,
            status=status,
            created_at=row.created_at,
            step=translate(Message.model_validate_json(row.step) if row.step else _STARTING, locale),
            done=row.done,
            total=row.total,
            result=row.result and json.loads(row.result),
            error=error
            and JobFailure(
                status=error.status, code=error.message.code, detail=translate(error.message, locale)
            ),
            cause=error and error.message,
        )


def _while_running(id: str) -> sa.Update:
    return jobs.update().where(jobs.c.id == id, jobs.c.status == "running")
