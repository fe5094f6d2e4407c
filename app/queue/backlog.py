"""The tickets that a worker has been given and has not begun, by lane and in order of arrival."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from app.queue.queue import TaskTicket, Ticket

AnyTicket = TypeVar("AnyTicket", bound=Ticket | TaskTicket)
Room = Callable[[str], int]
"""How many more tickets of a lane may begin now."""


class Waiting(NamedTuple, Generic[AnyTicket]):
    ticket: AnyTicket
    on_settled: Callable[[], object]


class Backlog(Generic[AnyTicket]):
    """Its owner's lock guards it."""

    def __init__(self) -> None:
        self._lanes: dict[str, deque[Waiting[AnyTicket]]] = {}

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def add(self, tickets: Iterable[AnyTicket], on_settled: Callable[[], object]) -> None:
        for ticket in tickets:
            self._lanes.setdefault(ticket.lane, deque()).append(Waiting(ticket, on_settled))

    def with_room(self, lanes: Iterable[str], room: Room) -> set[str]:
        """The lanes in which one more ticket would not have to wait."""
        return {lane for lane in lanes if room(lane) > len(self._lanes.get(lane, ()))}

    def ready(self, room: Room, most: int | None = None) -> list[Waiting[AnyTicket]]:
        """The tickets that have room to begin. They stay until they are removed."""
        found = (each for lane, line in self._lanes.items() for each in islice(line, max(0, room(lane))))
        return list(islice(found, most))

    def remove_first(self, lane: str) -> None:
        self._lanes[lane].popleft()
        if not self._lanes[lane]:
            del self._lanes[lane]
