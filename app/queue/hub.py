"""Tells those who wait, in any process, that something was stored. It carries ids and no data."""

import asyncio
import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from app.core.database import after_commit

_IDS_PER_NOTIFICATION = 300  # a payload must stay under 8,000 bytes
SERVERS_LOCK = 0x726F6C6C  # any number of 32 bits that every node agrees on
_SERVERS = sa.text(
    "SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database "
    "WHERE datname = current_database() "
    f"AND locktype = 'advisory' AND classid = 0 AND objid = {SERVERS_LOCK}"
)

TOPICS: list["Topic"] = []
"""Every topic. A feature declares one by making it at import, and every server then listens to it."""


class Topic:
    """A kind of news. Whoever listens to the topic that it `implies` hears it too."""

    def __init__(self, name: str, implies: "Topic | None" = None) -> None:
        self.channel, self.implies = f"emberjudge_{name}", implies
        TOPICS.append(self)


PROGRESS = Topic("progress")  # a ticket's work has come further
DONE = Topic("done", implies=PROGRESS)  # it has its result
TAKEN_BACK = Topic("taken_back")  # a worker may be busy with a ticket that no longer needs it
ANSWERED = Topic("answered")  # a task has its answer
WITHDRAWN = Topic("withdrawn")  # nobody waits for a task any more
USER_STOPPED = Topic("user_stopped")  # an admin has cancelled a user's work


class Listener:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._lock = threading.Lock()
        self._heard: set[int] = set()
        self._awaited: set[int] = set()
        self._unsure = False

    async def until_all(self, ids: set[int]) -> bool:
        """True once there is news of every id. False if news may have been missed, so look for yourself."""
        with self._lock:
            self._woken.clear()
            self._awaited = ids - self._heard
            must_wait = self._awaited and not self._unsure
        if must_wait:
            await self._woken.wait()
        with self._lock:
            is_sure, self._unsure = not self._unsure, False
            self._heard.clear()
        return is_sure

    def hear(self, id: int | None) -> None:
        with self._lock:
            if id is None:
                self._unsure = True
            else:
                self._heard.add(id)
                if self._awaited != {id}:
                    self._awaited.discard(id)
                    return
            self._awaited = set()
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._woken.set)


class Hub:
    """Listen on the event loop; announce from any thread."""

    def __init__(self) -> None:
        self.closed = False
        self.server_id = 0  # among `servers`; it changes when the node connects again
        self._lock = threading.Lock()
        self._listeners: dict[tuple[Topic, int], list[Listener]] = {}
        self.subscribers: dict[Topic, list[Callable[[Sequence[int]], None]]] = {}

    @staticmethod
    def servers(connection: sa.Connection) -> list[int]:
        """The ids of the servers that are listening now. On SQLite there are none.

        Each holds a shared advisory lock, and its id is the process id of that connection.
        """
        return list(connection.scalars(_SERVERS)) if connection.dialect.name == "postgresql" else []

    def subscribe(self, topic: Topic, on_news: Callable[[Sequence[int]], None]) -> None:
        self.subscribers.setdefault(topic, []).append(on_news)

    def publish(self, connection: sa.Connection, topic: Topic, ids: Sequence[int]) -> None:
        """Announces the ids in every process, if and when the transaction commits."""
        if connection.dialect.name == "postgresql":
            for start in range(0, len(ids), _IDS_PER_NOTIFICATION):
                payload = json.dumps(ids[start : start + _IDS_PER_NOTIFICATION])
                connection.execute(sa.select(sa.func.pg_notify(topic.channel, payload)))
        elif ids:
            after_commit(connection, lambda: self.announce(topic, ids))

    @contextmanager
    def listen(self, topic: Topic, ids: Iterable[int]) -> Iterator[Listener]:
        listener, keys = Listener(), {(topic, id) for id in ids}
        with self._lock:
            for key in keys:
                self._listeners.setdefault(key, []).append(listener)
        if self.closed:
            listener.hear(None)
        try:
            yield listener
        finally:
            with self._lock:
                for key in keys:
                    self._listeners[key].remove(listener)
                    if not self._listeners[key]:
                        del self._listeners[key]

    def announce(self, topic: Topic, ids: Sequence[int]) -> None:
        """Announces the ids in this process."""
        for on_news in self.subscribers.get(topic, ()):
            on_news(ids)
        topics = (topic, topic.implies) if topic.implies else (topic,)
        with self._lock:
            for id in ids:
                for each in topics:
                    for listener in self._listeners.get((each, id), ()):
                        listener.hear(id)

    def wake_all(self) -> None:
        """For when announcements may have been lost."""
        with self._lock:
            for listener in {listener for listeners in self._listeners.values() for listener in listeners}:
                listener.hear(None)

    def close(self) -> None:
        self.closed = True
        self.wake_all()
