"""Reads the tasks and the samples, which are JSON lines in HumanEval's layout or ours."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.core.errors import Invalid
from judge.executions.model import Item
from judge.model.messages import Message, msg
from judge.model.validation import describe_finding

_WHOLE_PROGRAM = ("source", "solution")


class FileLine(NamedTuple):
    path: Path
    line: int

    def refusal(self, cause: Message) -> Invalid:
        return Invalid(msg("eval_at_line", "{path}, line {line}: {cause}", **self._asdict(), cause=cause))


class BenchmarkTask(NamedTuple):
    prompt: str
    item: Item  # with no source yet
    digest: bytes


class ModelSample(NamedTuple):
    where: FileLine
    task_id: str | int
    task: BenchmarkTask
    source: str
    language: str

    @property
    def digest(self) -> str:
        """Changes with anything that decides the result."""
        program = f"{self.language}\0{self.source}".encode(errors="surrogatepass")
        return hashlib.sha256(self.task.digest + program).hexdigest()[:16]

    def item(self) -> Item:
        return self.task.item.model_copy(update={"source": self.source, "language": self.language})


def read_tasks(path: Path, overrides: Mapping[str, object]) -> dict[str, BenchmarkTask]:
    """The tasks by their ids. `overrides` are fields of an item that hold for all of them."""
    tasks = {}
    for where, fields in _objects(path):
        if (name := str(_task_id(where, fields))) in tasks:
            raise where.refusal(msg("eval_task_twice", "The task {name!r} appears twice.", name=name))
        prompt = _text(where, fields, "prompt") if "prompt" in fields else ""
        if "test" in fields or "entry_point" in fields:
            tests = f"{_text(where, fields, 'test')}\ncheck({_text(where, fields, 'entry_point')})\n"
            fields = {"tests": tests}
        ours = {name: value for name, value in fields.items() if name not in ("task_id", "prompt")}
        try:
            item = Item.model_validate({**ours, **overrides, "source": ""})
        except ValidationError as error:
            finding = error.errors()[0]
            field = ".".join(map(str, finding["loc"])) or name
            raise where.refusal(_about(field, describe_finding(finding))) from error
        tasks[name] = BenchmarkTask(
            prompt, item, hashlib.sha256(item.model_dump_json(exclude_defaults=True).encode()).digest()
        )
    return tasks


def read_samples(path: Path, tasks: Mapping[str, BenchmarkTask]) -> Iterator[ModelSample]:
    for where, fields in _objects(path):
        task_id = _task_id(where, fields)
        if not (task := tasks.get(str(task_id))):
            raise where.refusal(msg("eval_no_task", "The tasks have no {name!r}.", name=str(task_id)))
        if whole := next(
            (name for name in _WHOLE_PROGRAM if name in fields and "completion" not in fields), None
        ):
            source = _text(where, fields, whole)
        else:
            source = task.prompt + _text(where, fields, "completion")
        language = _text(where, fields, "language") if "language" in fields else task.item.language
        yield ModelSample(where, task_id, task, source, language)


def _objects(path: Path) -> Iterator[tuple[FileLine, dict[str, Any]]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if not line.isspace():
                    yield (where := FileLine(path, number)), _object(where, line)
    except UnicodeDecodeError as error:
        raise Invalid(msg("eval_not_utf8", "{path} is not UTF-8. Save it as that.", path=path)) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Invalid(msg("eval_bad_gzip", "{path} is not a whole gzip file.", path=path)) from error


def _object(where: FileLine, line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise where.refusal(msg("eval_not_an_object", "Each line must be one whole JSON object."))
    return fields


def _task_id(where: FileLine, fields: dict[str, Any]) -> str | int:
    given = fields.get("task_id")
    return given if type(given) is int else _text(where, fields, "task_id")


def _text(where: FileLine, fields: dict[str, Any], name: str) -> str:
    if name not in fields:
        raise where.refusal(_about(name, msg("value_missing", "is required")))
    if not isinstance(value := fields[name], str):
        raise where.refusal(_about(name, msg("not_a_string", "must be a string")))
    return value


def _about(name: str, cause: Message) -> Message:
    return msg("field_finding", "{name}: {cause}", name=name, cause=cause)
