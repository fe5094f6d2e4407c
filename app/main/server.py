"""Runs a server or a worker until it is told to stop."""

import asyncio
import functools
import resource
import signal
import socket
import threading
from typing import cast

import prometheus_client
import structlog
import uvicorn

from app.core.bounds.connections import Connection, Connections
from app.core.errors import Conflict
from app.core.logs import announce, configure_logs
from app.core.memory import finish_starting, pace_collector, return_free_memory, share_one_heap
from app.core.parts import Parts
from app.core.settings import Settings
from app.main.application import create_application
from app.main.startup import open_server, open_worker
from app.problems import bank
from app.queue.hub import Hub
from app.queue.queue import Queue
from judge.model.messages import msg
from judge.sandbox.files import allow_many_descriptors

_BACKLOG = 4096
_ACCEPTS_PER_TURN = 64
_TICKS_PER_S = 10  # uvicorn's

log = structlog.get_logger()


def serve(settings: Settings, host: str, port: int, slots: int, read_bank: bank.Reader) -> None:
    _prepare_process()
    with open_server(settings, slots, read_bank) as parts, _listen(host, port) as listener:
        # For a signal that comes before uvicorn listens for one, and the one that it raises again at its end.
        _on_stop_signal(stop := threading.Event())
        server = _Server(settings, parts, stop)
        finish_starting()
        shown_host = f"[{host}]" if ":" in host else host
        announce(f"emberjudge is ready at http://{shown_host}:{listener.getsockname()[1]} with {slots} slots")
        # libuv accepts one connection from each listener in a turn of the loop, and a busy turn is long.
        server.run([listener, *(listener.dup() for _ in range(_ACCEPTS_PER_TURN - 1))])


def work(settings: Settings, slots: int, metrics_port: int | None, host: str) -> None:
    _prepare_process()
    with open_worker(settings, slots) as metrics:
        _on_stop_signal(stop := threading.Event())
        if metrics_port:
            metrics.registry.unregister(metrics.queue_depth)  # the servers report that
            prometheus_client.start_http_server(metrics_port, host, metrics.registry)
        finish_starting()
        announce(f"emberjudge worker is ready with {slots} slots")
        # With no timeout, this would sleep through a signal that the kernel gave to another thread.
        while not stop.wait(0.2):
            pass


class _Server(uvicorn.Server):
    def __init__(self, settings: Settings, parts: Parts, stop: threading.Event) -> None:
        self._stop = stop
        self._queue, self._hub = cast(Queue, parts[Queue]), cast(Hub, parts[Hub])
        # The other half of the descriptors is for slots, files and the database.
        most = min(settings.max_connections, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)
        self._connections = Connections(most, settings.client_timeout_s)
        super().__init__(
            uvicorn.Config(
                create_application(settings, parts),
                http=cast(type[Connection], functools.partial(Connection, self._connections)),
                log_config=None,
                access_log=False,
                server_header=False,
                lifespan="off",
                ws="none",
                backlog=_BACKLOG,
                timeout_keep_alive=75,  # longer than a proxy's, so that it is never we who close first
                timeout_graceful_shutdown=1,
            )
        )

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_S == 0:
            self._connections.tick()
            return_free_memory()
        pace_collector(len(self.server_state.tasks))
        return await super().on_tick(counter) or self._stop.is_set()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Takes no new connections, finishes what it can, and then answers those who still wait."""
        log.info("draining")
        for server in self.servers:
            server.close()
        await asyncio.to_thread(self._queue.stop)
        self._hub.close()
        await super().shutdown(sockets)


def _prepare_process() -> None:
    share_one_heap()
    configure_logs()
    allow_many_descriptors()  # each waiting client holds one


def _on_stop_signal(stop: threading.Event) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        raise Conflict(
            msg(
                "cannot_listen",
                "Cannot listen on {host}:{port}: {cause}. Try another --port.",
                host=host,
                port=port,
                cause=str(error.strerror),
            )
        ) from error
