"""Reads a model's samples."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from app.cli.evaluation.layouts.layout import Code, Program, TaskId
from app.cli.evaluation.lines import Fields, FileLine, about, read_lines
from app.cli.evaluation.tasks import BenchmarkTask
from judge.executions.model import Item
from judge.model.messages import msg
from judge.model.validation import InvalidValue

# Where the sets' harnesses look for a sample's code, and whether it is a whole program. The first counts.
_CODE_FIELDS = {
    "solution": True,
    "completion": False,
    "source": True,
    "generation": False,
    "completions": False,
    "code": True,
}


class _Heading(BaseModel, defer_build=True):
    task_id: TaskId
    language: str | None = None


@dataclass
class ModelSample:
    where: FileLine
    task_id: str | int
    task: BenchmarkTask
    code: Code
    language: str

    @cached_property
    def program(self) -> Program:
        return self.task.layout.program(self.code)

    @property
    def digest(self) -> str:
        """Changes with anything that decides the result."""
        program = "\0".join((self.language, *self.program)).encode(errors="surrogatepass")
        return hashlib.sha256(self.task.digest + program).hexdigest()[:16]

    def item(self) -> Item:
        source, prompt = self.program
        fields = {"source": source, "prompt": prompt} if self.task.item.tests else {"source": prompt + source}
        return self.task.item.model_copy(update={**self.task.limits, **fields, "language": self.language})


def read_samples(path: Path, tasks: Mapping[str, BenchmarkTask]) -> Iterator[ModelSample]:
    by_number = {_number(name): task for name, task in tasks.items()}
    for where, fields in read_lines(path):
        with where.blamed():
            given, codes = _Heading.model_validate(fields), _codes(fields)
        name = str(given.task_id)
        if not (task := tasks.get(name) or by_number.get(_number(name))):
            raise where.refusal(msg("eval_no_task", "The tasks have no {name!r}.", name=name))
        language = given.language if task.layout.takes_language and given.language else task.item.language
        for code in codes:
            yield ModelSample(where, given.task_id, task, code, language)


def _codes(fields: Fields) -> list[Code]:
    name = next((name for name in _CODE_FIELDS if name in fields), None)
    if not name:
        raise InvalidValue(about("completion", msg("value_missing", "is required")))
    texts = fields[name] if isinstance(fields[name], list) else [fields[name]]
    if not all(isinstance(text, str) for text in texts):
        raise InvalidValue(about(name, msg("not_a_string", "must be a string")))
    return [Code(text, _CODE_FIELDS[name]) for text in texts]


def _number(name: str) -> str:
    """MBPP calls a task 2 or Mbpp/2, and APPS calls one 2 or 0002."""
    return name.removeprefix("Mbpp/").lstrip("0")
