"""Sizes, deadlines and a cap for connections, which uvicorn's own protocol leaves unbounded.

No request sets a timer. Once a second, `Connections.tick` takes a second of patience from each connection
on which we are waiting for the client, and progress gives it back. So a slow upload, a long wait and a quiet
event stream last as long as they need, and a client that stalls is dropped.

When there are too many connections, or their buffers hold too much, the caller who has the most loses some.
A newcomer is never turned away for what others hold.
"""

import asyncio
import heapq
import json
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, cast

import structlog
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol, RequestResponseCycle

from app.core.bounds.bodies import TINY_BYTES, reservation_of
from app.core.bounds.callers import ARRIVED_AT, Caller, caller_of
from judge.model.messages import Message, msg
from judge.sandbox.model import MIB

MAX_HEAD_BYTES = 32 * 1024
_MAX_HEADERS = 100
_MAX_PIPELINED = 16
_MAX_BUFFERED_BYTES = 48 * MIB  # unfinished requests and unread answers, of all connections
_SLOWEST_BYTES_PER_S = 1024
_DISCARDED_BYTES_PER_S = 100 * MIB  # of refused bodies, on all connections together

log = structlog.get_logger()


class Connections:
    """All of a server's connections."""

    def __init__(self, most: int, patience_s: int) -> None:
        self.patience_s = patience_s
        self._most = most
        self._open: dict[Connection, None] = {}  # oldest first
        self._unweighed_bytes = 0
        self._discarding_until = 0.0

    def add(self, connection: "Connection") -> None:
        if len(self._open) >= self._most:
            self._shed(lambda _: 1, self._most * 15 // 16)  # several, or each newcomer would cost a search
        self._open[connection] = None

    def discard(self, connection: "Connection") -> None:
        self._open.pop(connection, None)

    def note_buffered(self, size: int) -> None:
        """Weighs the buffers whenever they may have grown by a good part of their limit."""
        self._unweighed_bytes += size
        if self._unweighed_bytes > _MAX_BUFFERED_BYTES // 8:
            self._unweighed_bytes = 0
            self._shed(Connection.buffered_bytes, _MAX_BUFFERED_BYTES)

    def pause_after_discarding(self, size: int) -> float:
        """The seconds for which a connection should rest after reading this much of a refused body."""
        now = time.monotonic()
        self._discarding_until = max(now, self._discarding_until) + size / _DISCARDED_BYTES_PER_S
        return self._discarding_until - now

    def tick(self) -> None:
        for connection in list(self._open):
            connection.tick()

    def _shed(self, weigh: Callable[["Connection"], int], most: int) -> None:
        """Drops connections of the heaviest callers until the rest weigh at most `most`."""
        weights = {connection: weigh(connection) for connection in self._open}
        # One answer may be larger than the whole limit, and must still get through.
        excess = sum(weights.values()) - max(most, max(weights.values(), default=0) + most // 2)
        if excess <= 0:
            return
        by_caller: defaultdict[Caller, list[Connection]] = defaultdict(list)
        for connection in sorted(weights, key=Connection.worth):
            by_caller[connection.caller()].append(connection)
        heaviest = [
            (-sum(weights[each] for each in held), place, iter(held))
            for place, held in enumerate(by_caller.values())
        ]
        heapq.heapify(heaviest)
        before = len(self._open)
        while excess > 0:
            negative_weight, place, held = heapq.heappop(heaviest)
            connection = next(each for each in held if weights[each])
            connection.drop()
            excess -= weights[connection]
            heapq.heappush(heaviest, (negative_weight + weights[connection], place, held))
        log.warning("connections dropped to make room", count=before - len(self._open))


class Connection(HttpToolsProtocol):
    def __init__(self, all_connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = all_connections
        self._application: ASGIApp = self.app
        self.app = self._serve
        self._patience_s: float = all_connections.patience_s
        self._client_s = 0  # how long this request has waited for its client in all
        self._head_bytes = 0  # since the last piece of a body, so that trailers count too
        self._request_bytes = 0
        self._unsent_bytes = 0
        self._written_bytes = 0  # the last write, which stays in memory whole until all of it is sent
        self._is_in_head = True
        self._cycles: list[
            RequestResponseCycle
        ] = []  # unanswered requests: the one served, then pipelined ones

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._all.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.discard(self)
        self._abandon_requests()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        rest = memoryview(data)
        # The parser keeps whatever it is given of a head, so it never gets more than may still belong to one.
        while rest and not self.transport.is_closing():
            room = MAX_HEAD_BYTES - self._head_bytes
            piece, rest = rest[:room], rest[room:]
            self._head_bytes += len(piece)
            super().data_received(cast(bytes, piece))
            self._request_bytes += len(piece)
            if self._head_bytes >= MAX_HEAD_BYTES or len(self.headers or ()) > _MAX_HEADERS:
                self._refuse(431, _HEAD_TOO_LARGE)
        self._all.note_buffered(len(data))
        if not self._is_in_head and not self._cycles and not self.transport.is_closing():
            # Many clients read a refusal only once they have sent the whole body. It is read at leisure.
            self.flow.pause_reading()
            self.loop.call_later(self._all.pause_after_discarding(len(data)), self._resume_discarding)

    def on_message_begin(self) -> None:
        self._request_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        if len(self.headers) > _MAX_HEADERS:
            self._refuse(431, _HEAD_TOO_LARGE)
        elif len(self._cycles) > _MAX_PIPELINED:
            self.drop()
        if self.transport.is_closing():
            raise ConnectionAbortedError  # the only way to stop the parser
        super().on_headers_complete()
        self._cycles.append(self.cycle)
        self._head_bytes, self._is_in_head, self._patience_s = 0, False, self._all.patience_s

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        if not self.cycle.response_complete:  # the rest of a refused body earns no time
            self._patience_s = min(self._all.patience_s, self._patience_s + len(body) / _SLOWEST_BYTES_PER_S)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._is_in_head = True
        cast(Scope, self.scope)[ARRIVED_AT] = datetime.now(UTC)
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._patience_s, self._client_s = self._all.patience_s, 0
        self._cycles.pop(0).body = bytearray()  # nobody will read it now
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._patience_s = self._all.patience_s
        super().resume_writing()

    def send_400_response(self, _: str) -> None:
        self._refuse(400, msg("not_http", "The request is not valid HTTP."))

    def caller(self) -> Caller:
        return caller_of(cast(Scope, self.cycle.scope) if self.cycle else {"client": self.client})

    def worth(self) -> tuple[bool, float]:
        """Orders one caller's connections: first the idle and the stalled, last those that we are serving."""
        return bool(self._cycles) and not self._is_waiting_for_client(), self._patience_s

    def buffered_bytes(self) -> int:
        """What it holds that the budgets for bodies do not count."""
        unread = sum(len(cycle.body) for cycle in self._cycles)
        parsed = min(self._request_bytes, MAX_HEAD_BYTES + TINY_BYTES) + MAX_HEAD_BYTES * len(self.pipeline)
        # A service's request may wait long for its turn, with reading paused. That is no reason to drop it.
        received = 0 if self.caller().is_unlimited else parsed + unread
        unsent = self.transport.get_write_buffer_size()
        return received + (unsent and max(unsent, self._written_bytes))

    def tick(self) -> None:
        unsent = self.transport.get_write_buffer_size()
        if unsent < self._unsent_bytes:
            self._patience_s = self._all.patience_s
        self._unsent_bytes = unsent
        if not self._is_waiting_for_client():
            return
        self._patience_s -= 1
        self._client_s += 1
        if self._patience_s < 0 or (self._client_s > self._all.patience_s / 3 and self._is_in_the_way()):
            if self._request_bytes and not unsent:
                self._refuse(408, msg("request_too_slow", "The request arrived too slowly. Send it again."))
            self.drop()

    def drop(self) -> None:
        self._all.discard(self)
        self._abandon_requests()
        self.transport.abort()

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_note(event: Event) -> None:
            if scope["method"] == "POST" and any(
                name == b"content-length" for name, _ in event.get("headers", ())
            ):
                cycle.transport = cast(asyncio.Transport, _HeadWithBody(self.transport))
            await send(event)
            if body := event.get("body"):
                self._written_bytes = len(body)
                self._all.note_buffered(len(body))

        if self.flow.write_paused:  # no answer is made while the last one lies unread
            await self.flow.drain()
        if self._cycles and not (cycle := self._cycles[0]).disconnected:
            await self._application(scope, receive, send_and_note)

    def _resume_discarding(self) -> None:
        if not self.transport.is_closing():
            self.flow.resume_reading()

    def _abandon_requests(self) -> None:
        for cycle in self._cycles:
            cycle.body, cycle.disconnected = bytearray(), True
            cycle.message_event.set()

    def _is_waiting_for_client(self) -> bool:
        if self.transport.get_write_buffer_size():
            return True
        if not self._cycles:
            return self.timeout_keep_alive_task is None  # between requests, uvicorn's own timer runs
        return self.cycle.more_body and not self.flow.read_paused and not self.cycle.waiting_for_100_continue

    def _is_in_the_way(self) -> bool:
        """Whether others are waiting for the memory that its body has reserved."""
        reservation = reservation_of(cast(Scope, self._cycles[0].scope)) if self._cycles else None
        return bool(reservation and reservation.budget.is_short and not reservation.caller.is_unlimited)

    def _refuse(self, status: int, cause: Message) -> None:
        """Answers and closes. It is in English, since the request may never have got as far as its locale."""
        if self.transport.is_closing():
            return
        is_unanswered = not self._cycles[0].response_started if self._cycles else self._is_in_head
        if is_unanswered:
            body = json.dumps({"detail": str(cause), "code": cause.code}).encode()
            head = b"content-type: application/json\r\ncontent-length: %d\r\nconnection: close\r\n\r\n"
            self.transport.write(STATUS_LINE[status] + head % len(body) + body)
        self._abandon_requests()
        self.transport.close()


class _HeadWithBody:
    """Stands in for the transport during one answer, so that its head and body leave in one packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self.close = transport, transport.close
        self._head: bytes | None = None

    def write(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
        else:
            self._transport.writelines((self._head, data))
            self._head = b""


_HEAD_TOO_LARGE = msg(
    "head_too_large",
    "The request's address and headers are too large: the limit is {kib} KiB, in {count} headers.",
    kib=MAX_HEAD_BYTES // 1024,
    count=_MAX_HEADERS,
)
