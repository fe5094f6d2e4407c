"""Waits for submissions without polling, and without holding a thread or a database connection."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import suppress

from fastapi.sse import ServerSentEvent
from pydantic import BaseModel

from app.accounts.schemas import User
from app.core.database import Database
from app.core.errors import NotFound
from app.core.threads import Threads
from app.core.translation import translate_differences
from app.problems.catalog import Catalog
from app.queue.hub import DONE, PROGRESS, Hub
from app.seats.gate import as_confined_now
from app.submissions import reading
from app.submissions.progress import read_progress
from app.submissions.redaction import Redactor
from app.submissions.schemas import FirstFailureView
from app.submissions.tables import Status

THREADS = Threads(3)
"""For reading and writing submissions."""


async def until_done(database: Database, hub: Hub, ids: Sequence[int], timeout_s: float) -> None:
    if timeout_s <= 0:
        return
    with suppress(TimeoutError), hub.listen(DONE, ids) as listener:
        async with asyncio.timeout(timeout_s):
            # Listening began before this look, so a result cannot slip between the two.
            while pending := await THREADS.run(reading.pending_among, database, ids):
                if await listener.until_all(pending) or hub.closed:
                    return


async def page_in_pieces(
    catalog: Catalog, viewer: User, ids: Sequence[int], locale: str
) -> AsyncIterator[bytes]:
    """The JSON of a page of these submissions, which may be far too large to hold whole."""

    def read(lot: Sequence[int]) -> bytes:
        return ",".join(
            each.model_dump_json() for each in reading.get_submissions(catalog, viewer, lot, locale)
        ).encode()

    opening = b'{"next":null,"items":['
    for lot in await THREADS.run(reading.in_lots, catalog.database, ids):
        yield opening + await THREADS.run(read, lot)
        opening = b","
    yield b"]}"


class EventStream:
    """A submission's server-sent events: each case once as it finishes, then the whole submission."""

    def __init__(self, catalog: Catalog, viewer: User, id: int, locale: str) -> None:
        """Raises NotFound unless the viewer may see the submission."""
        self._catalog, self._viewer, self._id, self._locale = catalog, viewer, id, locale
        self._redactor = Redactor(reading.access_to_submission(catalog.database, viewer, id))
        self._sent: set[int] = set()
        self._cursor = 0
        self._has_told_failure = self._is_done = False

    async def follow(self, hub: Hub) -> AsyncGenerator[ServerSentEvent, None]:
        """It ends early if the server stops, or the submission is deleted."""
        with hub.listen(PROGRESS, [self._id]) as listener, suppress(NotFound):
            while True:
                for name, data in await THREADS.run(self._read_news):
                    yield ServerSentEvent(event=name, raw_data=data)
                if self._is_done or hub.closed:
                    return
                await listener.until_all({self._id})

    def _read_news(self) -> list[tuple[str, str]]:
        """The events since the last call, as JSON, which takes a tenth of the memory of their models."""
        with self._catalog.database.read() as connection:
            # An exam may have begun since the stream did.
            self._viewer = as_confined_now(connection, self._viewer)
            row = reading.find_submission(connection, self._viewer, self._id)
            ((_, self._redactor.access),) = reading.with_access(connection, self._viewer, [row])
            progress, self._cursor = read_progress(connection, self._id, self._cursor)
        if row.status == Status.DONE:
            whole = reading.get_submission(self._catalog, self._viewer, self._id, self._locale)
            self._is_done = whole.status is Status.DONE  # unless a rejudge has just come between
            cases = [case for position, case in enumerate(whole.cases) if position not in self._sent]
            events = [*(_event("case", case) for case in cases), _event("done", whole)]
            return events if self._is_done else []
        new = {position: case for position, case in progress.cases.items() if position not in self._sent}
        self._sent.update(new)
        translate_differences(new.values(), self._locale)
        events = [_event("case", case) for case in self._redactor.redact(new)]
        failure = FirstFailureView.of(self._redactor.redact_failure(progress.first_failure), self._locale)
        if failure and not self._has_told_failure:
            self._has_told_failure = True
            events.append(_event("first_failure", failure))
        return events


def _event(name: str, data: BaseModel) -> tuple[str, str]:
    return name, data.model_dump_json()
