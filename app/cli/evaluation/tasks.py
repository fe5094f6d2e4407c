"""Reads a set's tasks, in whichever layouts they are."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from app.cli.evaluation.layouts import read_task
from app.cli.evaluation.layouts.apps import read_folders
from app.cli.evaluation.layouts.layout import Layout
from app.cli.evaluation.lines import FileLine, read_lines
from judge.executions.model import Item
from judge.model.messages import Message, msg

LIMIT_NAMES = ("time_limit_ms", "sleep_limit_ms", "memory_limit_mb")


@dataclass(eq=False)
class BenchmarkTask:
    where: FileLine
    layout: Layout
    item: Item  # with no source, and only the limits that the user or the task gave
    digest: bytes
    fault: Message | None  # why its samples cannot be scored here
    limits: dict[str, int] = field(default_factory=dict)  # those that follow from its own solution

    @property
    def name(self) -> str:
        return str(self.layout.task_id)


def read_tasks(path: Path, overrides: Mapping[str, object]) -> dict[str, BenchmarkTask]:
    """Returns the tasks by their names. `overrides` are fields of an item that hold for all of them."""
    tasks: dict[str, BenchmarkTask] = {}
    for where, fields in read_folders(path) if path.is_dir() else read_lines(path):
        with where.blamed():
            layout = read_task(fields)
            item = Item.model_validate({**layout.checks(), **overrides, "source": ""})
        digest = hashlib.sha256(item.model_dump_json(exclude_defaults=True).encode()).digest()
        task = BenchmarkTask(where, layout, item, digest, layout.fault())
        if tasks.setdefault(task.name, task) is not task:
            raise where.refusal(msg("eval_task_twice", "The task {name!r} appears twice.", name=task.name))
    return tasks
