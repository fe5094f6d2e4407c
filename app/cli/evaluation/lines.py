"""Reads JSON lines, plain or gzipped, and says at which line a fault lies."""

import gzip
import json
import re
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from app.core.errors import Invalid
from judge.model.messages import Message, msg
from judge.model.validation import InvalidValue, describe_finding

Fields = dict[str, Any]

# A set may have any number of notes beside its tests. A field with one of these words is no note.
_BEARS_ON_A_SCORE = re.compile(
    r"(?i)(?<![a-z])(test|testcase|case|input|output|answer|expected|assert|assertion|check|checker|oracle"
    r"|[ar]tol|tolerance|timeout|limit|setup|import|language|prefix|suffix|file)s?(?![a-z])"
)


class FileLine(NamedTuple):
    path: Path
    line: int

    def refusal(self, cause: Message) -> Invalid:
        return Invalid(msg("eval_at_line", "{path}, line {line}: {cause}", **self._asdict(), cause=cause))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Turns a faulty value into a refusal of this line."""
        try:
            yield
        except ValidationError as error:
            finding = error.errors()[0]
            name = ".".join(map(str, finding["loc"]))
            cause = describe_finding(finding)
            raise self.refusal(about(name, cause) if name else cause) from error
        except InvalidValue as error:
            raise self.refusal(error.message) from error
        except RecursionError:
            raise self.refusal(msg("eval_too_deep", "A value is nested too deeply.")) from None


def read_lines(path: Path) -> Iterator[tuple[FileLine, Fields]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                if line.isspace():
                    continue
                where = FileLine(path, number)
                if (fields := json_object(line)) is None:
                    raise where.refusal(msg("eval_not_an_object", "Each line must be one whole JSON object."))
                yield where, fields
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise Invalid(msg("eval_bad_gzip", "{path} is not a whole gzip file.", path=path)) from error


def json_object(text: str | bytes) -> Fields | None:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return fields if isinstance(fields, dict) else None


def refuse_unobeyed(fields: Fields, known: Collection[str]) -> None:
    for name, value in fields.items():
        if value and name not in known and _BEARS_ON_A_SCORE.search(name):
            raise InvalidValue(
                msg(
                    "eval_field_not_obeyed",
                    "{name} looks as if it would change the score, and this layout does not obey it. "
                    "Remove it to score without it, or write the tasks in emberjudge's own layout.",
                    name=name,
                )
            )


def about(name: str, cause: Message) -> Message:
    return msg("field_finding", "{name}: {cause}", name=name, cause=cause)


def not_utf8(path: Path) -> Invalid:
    return Invalid(msg("eval_not_utf8", "{path} is not UTF-8. Save it as that.", path=path))
