"""Work that needs the sandbox and is no submission. A task is plain data, so that any worker can do it."""

from abc import abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, Field

from judge.sandbox.runtimes import DEFAULT_LANGUAGE

Answer = TypeVar("Answer", bound=BaseModel)

KINDS: dict[str, type["Task[Any]"]] = {}
"""Every task class by its name. A feature registers one by defining it."""


class Task(BaseModel, Generic[Answer]):
    answer_type: ClassVar[type[BaseModel]]

    owner: int  # the user whose turns it uses
    language: str = DEFAULT_LANGUAGE
    needs: frozenset[str] = frozenset()  # other languages that its worker must have
    prefers: dict[str, int] = Field(default_factory=dict)  # languages that it can do without, and their worth

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        KINDS[cls.__name__] = cls

    @property
    def is_part(self) -> bool:
        """Whether it is one of many, of which the others should go to other workers."""
        return False

    @abstractmethod
    async def run(self, catalog: Any) -> Answer:
        """Runs on the scheduler. `catalog` is what the worker was given to find problems with."""
