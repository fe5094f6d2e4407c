"""The file of results: a line for each sample, in their order, and only ever added to.

Each line has a digest of its sample and task, so that a run resumes only from results that still hold.
"""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from app.cli.evaluation.files import FileLine, ModelSample
from app.core.errors import Conflict
from judge.model.messages import Message, msg
from judge.model.results import Verdict

_LINE_START = b'{"task_id": '
_DETAIL_CHARACTERS = 1000


class SampleVerdict(NamedTuple):
    """What is kept of an execution."""

    verdict: Verdict | None
    cases_passed: int
    cases: int
    detail: Message | str  # why it failed


def failure_detail(message: str | None, stderr: str) -> str:
    """What the judge says of a failed case, and the line of its traceback that names the exception."""
    return "\n".join(filter(None, (message, stderr[-_DETAIL_CHARACTERS:].rstrip().rpartition("\n")[2])))


class Results:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path, self._file = path, file

    def earlier(self, samples: Iterator[ModelSample]) -> Iterator[tuple[ModelSample, bool]]:
        """Takes from `samples` those that have results, and yields whether each passed."""
        self._file.seek(whole_bytes := 0)
        for number, line in enumerate(self._file, 1):
            if not line.endswith(b"\n") and _LINE_START.startswith(line.rstrip(b"\0")[: len(_LINE_START)]):
                break  # a kill cut it short
            sample, result = next(samples, None), _parsed(line)
            if not sample or result.get("digest") != sample.digest or not line.endswith(b"\n"):
                raise FileLine(self._path, number).refusal(
                    msg(
                        "eval_other_results",
                        "This is no result of these samples, tasks and limits. "
                        "Delete the file to start again, or choose another --output.",
                    )
                )
            whole_bytes += len(line)
            yield sample, result.get("passed") is True
        self._file.truncate(whole_bytes)

    def add(self, judged: Sequence[tuple[ModelSample, SampleVerdict]]) -> None:
        for sample, ended in judged:
            result = {
                "task_id": sample.task_id,
                "line": sample.where.line,
                "passed": ended.verdict is Verdict.AC,
                **ended._asdict(),
                "detail": str(ended.detail)[-_DETAIL_CHARACTERS:],
                "digest": sample.digest,
            }
            self._file.write(json.dumps(result).encode() + b"\n")
        self._file.flush()


@contextmanager
def open_results(path: Path, inputs: Sequence[Path]) -> Iterator[Results]:
    if path.exists() and (not path.is_file() or any(map(path.samefile, inputs))):
        raise Conflict(
            msg("eval_bad_output", "{path} cannot hold the results. Choose another --output.", path=path)
        )
    with path.open("a+b") as file:
        _lock(path, file)
        yield Results(path, file)
        os.fsync(file.fileno())


def _lock(path: Path, file: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise Conflict(msg("eval_output_busy", "Another run is writing {path}.", path=path)) from None


def _parsed(line: bytes) -> dict[str, object]:
    try:
        result = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return result if isinstance(result, dict) else {}
