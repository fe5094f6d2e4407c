"""Sizes, deadlines and a cap for connections, which uvicorn's own protocol leaves unbounded.

No request sets a timer. Once a second, `Connections.tick` counts down each connection on which we are waiting
for the client, and progress winds it up again. So a slow upload, a long wait and a quiet event stream last as
long as they need, and a client that stalls is dropped.

When there are too many connections, or their buffers hold too much, the caller who has the most loses some.
A newcomer is never turned away for what others hold.
"""

import json
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, cast

import structlog
from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from app.core.bounds.bodies import LARGE_BODY, TINY_BYTES
from app.core.bounds.callers import ARRIVED_AT, Caller, caller_of
from judge.model.messages import Message, msg
from judge.sandbox.model import MIB

_MAX_HEAD_BYTES = 32 * 1024
_MAX_HEADERS = 100
_MAX_PIPELINED = 16
_MAX_BUFFERED_BYTES = 48 * MIB  # unfinished requests and unread answers, of all connections
_SLOWEST_BYTES_PER_S = 1024
_REST_S = 0.005  # after each piece of a refused body

_TOO_SLOW = msg("request_too_slow", "The request arrived too slowly. Send it again.")
_HEAD_TOO_LARGE = msg(
    "head_too_large",
    "The request's address and headers are too large: the limit is {kib} KiB, in {count} headers.",
    kib=_MAX_HEAD_BYTES // 1024,
    count=_MAX_HEADERS,
)

log = structlog.get_logger()


class Connections:
    """All of a server's connections."""

    def __init__(self, most: int, timeout_s: int) -> None:
        self.timeout_s = timeout_s
        self.open: dict[Connection, None] = {}  # oldest first
        self._most = most
        self._unweighed_bytes = 0

    def add(self, connection: "Connection") -> None:
        if len(self.open) >= self._most:
            self._shed(lambda _: 1, self._most * 15 // 16)  # several, or each newcomer would cost a search
        self.open[connection] = None

    def note_buffered(self, size: int) -> None:
        """Weighs the buffers whenever they may have grown by a good part of their limit."""
        self._unweighed_bytes += size
        if self._unweighed_bytes > _MAX_BUFFERED_BYTES // 8:
            self._unweighed_bytes = 0
            self._shed(Connection.buffered_bytes, _MAX_BUFFERED_BYTES)

    def tick(self) -> None:
        for connection in list(self.open):
            connection.tick()

    def _shed(self, weigh: Callable[["Connection"], int], most: int) -> None:
        """Drops connections of the heaviest callers until the rest weigh at most `most`."""
        weights = {connection: weight for connection in self.open if (weight := weigh(connection))}
        # One answer may be larger than the whole limit, and must still get through.
        excess = sum(weights.values()) - max(most, max(weights.values(), default=0) + most // 2)
        if excess <= 0:
            return
        # Each caller's connections are stacked, the least worth keeping on top, and the highest go first.
        stacks, heights = Counter[Caller](), {}
        for connection in reversed(sorted(weights, key=Connection.worth)):  # noqa: C413 (the oldest on top)
            stacks[connection.caller] += weights[connection]
            heights[connection] = stacks[connection.caller]
        highest, before = sorted(heights, key=heights.__getitem__), len(self.open)
        while excess > 0:
            excess -= weights[highest[-1]]
            highest.pop().drop()
        log.warning("connections dropped to make room", count=before - len(self.open))


class Connection(HttpToolsProtocol):
    """`cycle` is uvicorn's latest request. It differs from `_served` only if requests are pipelined."""

    def __init__(self, all_connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = all_connections
        self._served: RequestResponseCycle | None = None
        self._left_s: float = all_connections.timeout_s
        self._waited_s = 0  # for the client, during this request
        self._head_bytes = 0  # since the last piece of a body, so that trailers count too
        self._request_bytes = self._written_bytes = self._sent_bytes = 0
        self._last_write_bytes = 0  # which stay in memory whole until all of them are sent

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.drop()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        rest = memoryview(data)
        # The parser keeps whatever it is given of a head, so it never gets more than may still belong to one.
        while rest and not self.transport.is_closing():
            room, before = _MAX_HEAD_BYTES - self._head_bytes, self.cycle
            piece, rest = rest[:room], rest[room:]
            self._head_bytes += len(piece)
            super().data_received(cast(bytes, piece))
            if self.cycle is not before:
                self._head_bytes = 0
            if self._head_bytes >= _MAX_HEAD_BYTES or len(self.headers or ()) > _MAX_HEADERS:
                self._refuse(431, _HEAD_TOO_LARGE)
            elif len(self.pipeline) > _MAX_PIPELINED:
                self.drop()
        self._request_bytes += len(data)
        self._all.note_buffered(len(data))
        if self._is_in_body and self.cycle.response_complete and not self.transport.is_closing():
            # Many clients read a refusal only once they have sent the whole body. It is read at leisure.
            self.flow.pause_reading()
            self.loop.call_later(_REST_S, self._resume_reading)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        if not self.cycle.response_complete:  # the rest of a refused body earns no time
            self._left_s = min(self._all.timeout_s, self._left_s + len(body) / _SLOWEST_BYTES_PER_S)
        super().on_body(body)

    def on_message_complete(self) -> None:
        cast(Scope, self.scope)[ARRIVED_AT] = datetime.now(UTC)
        super().on_message_complete()

    def send_400_response(self, _: str) -> None:
        self._refuse(400, msg("not_http", "The request is not valid HTTP."))

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        async def send_and_note(event: Any) -> None:
            await cycle.send(event)
            if size := len(event.get("body", b"")):
                self._last_write_bytes, self._written_bytes = size, self._written_bytes + size
                self._all.note_buffered(size)

        async def serve(scope: Any, receive: Any, _: Any) -> None:
            if self.flow.write_paused:  # no answer is made while the last one lies unread
                await self.flow.drain()
            if not cycle.disconnected:
                await app(scope, receive, send_and_note)
            cycle.body, self._request_bytes = bytearray(), 0

        self._served, self._left_s, self._waited_s = cycle, self._all.timeout_s, 0
        super()._start_asgi_task(cycle, serve)

    @property
    def caller(self) -> Caller:
        return caller_of(cast(Scope, self._served.scope) if self._served else {"client": self.client})

    def worth(self) -> tuple[bool, float]:
        """Orders one caller's connections: first the idle and the stalled, last those that we are serving."""
        return bool(self._unanswered) and not self._is_waiting_for_client, self._left_s

    def buffered_bytes(self) -> int:
        """What it holds beside the bodies that have room of their own."""
        unread = sum(len(cycle.body) for cycle in self._unanswered)
        parsed = min(self._request_bytes, _MAX_HEAD_BYTES + TINY_BYTES) + _MAX_HEAD_BYTES * len(self.pipeline)
        # A service's request may wait long for its turn, with reading paused. That is no reason to drop it.
        received = 0 if self.caller.is_unlimited else parsed + unread
        unsent = self.transport.get_write_buffer_size()
        return received + (unsent and max(unsent, self._last_write_bytes))

    def tick(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if self._written_bytes - unsent > self._sent_bytes:
            self._left_s = self._all.timeout_s
        self._sent_bytes = self._written_bytes - unsent
        if not self._is_waiting_for_client:
            return
        self._left_s -= 1
        self._waited_s += 1
        body = self._served and cast(Scope, self._served.scope).get(LARGE_BODY)
        is_in_the_way = body and body.keeps_others_waiting and not self.caller.is_unlimited
        if self._left_s < 0 or (is_in_the_way and self._waited_s > self._all.timeout_s / 3):
            if self._request_bytes and not unsent:
                self._refuse(408, _TOO_SLOW)
            self.drop()

    def drop(self) -> None:
        self._all.open.pop(self, None)
        self._abandon_requests()
        self.transport.abort()

    @property
    def _unanswered(self) -> list[RequestResponseCycle]:
        served = [self._served] if self._served and not self._served.response_complete else []
        return served + [cycle for cycle, _ in self.pipeline]

    @property
    def _is_in_body(self) -> bool:
        return bool(self.cycle) and ARRIVED_AT not in self.cycle.scope

    @property
    def _is_waiting_for_client(self) -> bool:
        if self.transport.get_write_buffer_size():
            return True
        if not self.cycle or self.cycle.response_complete:
            return self.timeout_keep_alive_task is None  # between requests, uvicorn's own timer runs
        return self._is_in_body and not self.flow.read_paused and not self.cycle.waiting_for_100_continue

    def _resume_reading(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _abandon_requests(self) -> None:
        """Uvicorn itself tells only the latest request that its client has gone."""
        for cycle in self._unanswered:
            cycle.body, cycle.disconnected = bytearray(), True
            cycle.message_event.set()
        self.pipeline.clear()

    def _refuse(self, status: int, cause: Message) -> None:
        """Answers and closes. It is in English, since the request may never have got as far as its locale."""
        if self.transport.is_closing():
            return
        has_answer = self._unanswered[0].response_started if self._unanswered else self._is_in_body
        if not has_answer:
            body = json.dumps({"detail": str(cause), "code": cause.code}).encode()
            head = b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
            self.transport.write(STATUS_LINE[status] + head % len(body) + body)
        self._abandon_requests()
        self.transport.close()
