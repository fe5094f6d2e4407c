"""What features need of a queue."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

import sqlalchemy as sa
from pydantic import BaseModel, computed_field

from app.core.errors import Invalid, Unavailable
from app.queue.tasks import Answer, Task
from judge.languages import language_named, unknown_language
from judge.model.messages import Message, msg
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

STORED_LANE = "stored"


class Ticket(NamedTuple):
    id: int
    user_id: int
    language: str
    is_rejudge: bool
    problem: tuple[str, int]  # its slug and version
    tool_languages: tuple[str, ...] = ()  # of the problem's checker or interactor

    @property
    def languages(self) -> frozenset[str]:
        """All that a worker must have to take it."""
        return frozenset((self.language, *self.tool_languages))

    @property
    def lane(self) -> str:
        """A worker holds a few tickets of each lane at a time, so that a long one never blocks another."""
        return "rejudge" if self.is_rejudge else str(self.user_id)


class TaskTicket(NamedTuple):
    """Stands for a stored task, as a Ticket does for a submission."""

    id: int
    user_id: int
    language: str

    @property
    def languages(self) -> frozenset[str]:
        return frozenset((self.language,))

    @property
    def lane(self) -> str:
        return f"{STORED_LANE}-{self.user_id}"


class Language(BaseModel):
    name: str
    version: str
    libraries: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def title(self) -> str:
        return language_named(self.name).title

    @computed_field  # type: ignore[prop-decorator]
    @property
    def family(self) -> str:
        """Such as `python`, `cpp` or `go`. Languages of one family share their syntax."""
        return language_named(self.name).family

    @computed_field  # type: ignore[prop-decorator]
    @property
    def editor_mode(self) -> str:
        return language_named(self.name).editor_mode

    @computed_field  # type: ignore[prop-decorator]
    @property
    def endings(self) -> tuple[str, ...]:
        return language_named(self.name).endings


class WorkerInfo(BaseModel):
    name: str
    slots: int
    busy_slots: int
    languages: list[Language]
    modules: dict[str, list[str]] = {}  # what each Python with libraries can import

    @property
    def language_names(self) -> frozenset[str]:
        return frozenset(each.name for each in self.languages)


class Queue(Protocol):
    def enqueue(self, connection: sa.Connection, tickets: Sequence[Ticket | TaskTicket]) -> None:
        """Queues the tickets if and when the transaction commits."""

    async def perform(self, task: Task[Answer]) -> Answer:
        """Raises ProblemError as the task does, or a Refusal. Cancelling the caller cancels the task."""

    async def slots(self) -> int:
        """How many slots the workers had a moment ago. Raises Unavailable if they had none."""

    def workers(self) -> list[WorkerInfo]:
        """The workers that are running now."""

    def known_workers(self) -> list[WorkerInfo]:
        """The workers that are running, and those that ran lately and may be back."""

    def stop(self) -> None:
        """Takes no more work from other nodes, and gives what it has a little time to finish."""

    def finish_self_tests(self, names: Collection[str] | None = None) -> None:
        """Waits for this process's self-tests of these languages. With no names, for all of every worker."""

    def tested_languages(self) -> list[Language]:
        """The languages that have passed their self-tests. Only just after a start can this take a while."""
        self.finish_self_tests()
        return [each for each in self.languages() if each.version or each.name == DEFAULT_LANGUAGE]

    def languages(self) -> list[Language]:
        """What may be submitted. Python is listed even before a worker has said which version it has."""
        known = {each.name: each for worker in self.known_workers() for each in worker.languages}
        return list(known.values()) or [Language(name=DEFAULT_LANGUAGE, version="", libraries=["numpy"])]

    def language_names(self) -> list[str]:
        return [each.name for each in self.languages()]

    def unknown_languages(self, names: Iterable[str]) -> dict[str, Message]:
        """Those of these languages that may not be submitted, each with what to tell whoever asked."""
        if not (others := set(names) - {DEFAULT_LANGUAGE}):
            return {}
        self.finish_self_tests(others)
        known = self.language_names()
        return {name: unknown_language(name, known) for name in others.difference(known)}

    def importable(self) -> dict[str, list[str]]:
        """The Pythons with libraries, and what each can import. Just after a start this can take a while."""

        def untested() -> list[str]:
            return [
                each.name for each in self.languages() if each.family == DEFAULT_LANGUAGE and not each.version
            ]

        if names := untested():
            self.finish_self_tests(names)
            if untested():  # by another node
                self.finish_self_tests()
        return {name: each for worker in self.known_workers() for name, each in worker.modules.items()}

    def offers(self, language: str) -> bool:
        return not self.unknown_languages([language])

    def require_languages(self, names: Iterable[str]) -> None:
        if unknown := self.unknown_languages(names):
            raise Invalid(unknown[min(unknown)])

    def require_worker_with(self, languages: Collection[str]) -> None:
        """Refuses work that would wait for ever, since no one worker is known to have all its languages."""
        if not any(worker.language_names.issuperset(languages) for worker in self.known_workers()):
            raise no_worker_with(languages)


def no_worker_with(languages: Collection[str]) -> Unavailable:
    if len(languages) == 1:
        reason = msg(
            "no_worker",
            "No worker for {language} is running. Start one with `emberjudge worker`.",
            language=min(languages),
        )
    else:
        reason = msg(
            "no_worker_with_all",
            "No worker is running that has all of {languages}, which this program and the problem's own "
            "programs need. Install them on one machine, and start it with `emberjudge worker`.",
            languages=sorted(languages),
        )
    return Unavailable(reason, 5)
