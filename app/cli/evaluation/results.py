"""The file of results: a line for each sample, and only ever added to.

Each line has a digest of its sample and task, so that a run resumes only from results that still hold.
"""

import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from app.cli.evaluation.lines import FileLine, json_object
from app.cli.evaluation.running import DETAIL_CHARACTERS, SampleVerdict
from app.cli.evaluation.samples import ModelSample
from app.cli.evaluation.scores import Tally
from app.cli.evaluation.tasks import LIMIT_NAMES
from app.core.errors import Conflict
from judge.model.messages import msg

_LINE_START = b'{"task_id": '


class Results:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.tally = Tally()
        self._path, self._file = path, file
        self._earlier: Counter[str] = Counter()  # by key, since a line may list one sample twice

    def resume(self, samples: Iterator[ModelSample]) -> bool:
        """Counts the results that the file has, and gives their tasks the limits that they ran with."""
        self._file.seek(whole_bytes := 0)
        if not self._file.read(1):
            return False
        tasks, wanted = {}, Counter[str]()
        for sample in samples:
            tasks[key := _key(sample.where.line, sample.digest)] = sample.task
            wanted[key] += 1
        self._file.seek(0)
        for number, line in enumerate(self._file, 1):
            if not line.endswith(b"\n") and _LINE_START.startswith(line.rstrip(b"\0")[: len(_LINE_START)]):
                break  # a kill cut it short
            result = json_object(line) or {}
            self._earlier[key := _key(result.get("line"), result.get("digest"))] += 1
            if self._earlier[key] > wanted[key] or not line.endswith(b"\n"):
                raise FileLine(self._path, number).refusal(
                    msg(
                        "eval_other_results",
                        "This is no result of these samples, tasks and limits. "
                        "Delete the file to start again, or choose another --output.",
                    )
                )
            whole_bytes += len(line)
            self.tally.count(tasks[key].name, result.get("passed") is True)
            tasks[key].limits = {name: result[name] for name in LIMIT_NAMES if type(result.get(name)) is int}
        self._file.truncate(whole_bytes)
        return bool(whole_bytes)

    def unscored(self, samples: Iterator[ModelSample]) -> Iterator[ModelSample]:
        for sample in samples:
            if self._earlier and self._earlier[key := _key(sample.where.line, sample.digest)]:
                self._earlier[key] -= 1
            else:
                yield sample

    def add(self, sample: ModelSample, ended: SampleVerdict) -> None:
        result = {
            "task_id": sample.task_id,
            "line": sample.where.line,
            "passed": ended.passed,
            "verdict": ended.verdict,
            "cases_passed": ended.cases_passed,
            "cases": ended.cases,
            "sealed": ended.sealed,
            "detail": str(ended.detail)[-DETAIL_CHARACTERS:],
            **sample.task.limits,
            "digest": sample.digest,
        }
        self._file.write(json.dumps(result).encode() + b"\n")
        self._file.flush()
        self.tally.count(sample.task.name, ended.passed)


@contextmanager
def open_results(path: Path | None, inputs: Sequence[Path]) -> Iterator[Results]:
    """With no path, the results are only counted."""
    if not path:
        yield Results(Path(), io.BytesIO())
        return
    if path.exists() and (not path.is_file() or any(map(path.samefile, inputs))):
        raise Conflict(
            msg("eval_bad_output", "{path} cannot hold the results. Choose another --output.", path=path)
        )
    with path.open("a+b") as file:
        _lock(path, file)
        yield Results(path, file)
        os.fsync(file.fileno())


def _key(line: object, digest: object) -> str:
    return f"{line} {digest}"


def _lock(path: Path, file: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Conflict(msg("eval_output_busy", "Another run is writing {path}.", path=path)) from None
