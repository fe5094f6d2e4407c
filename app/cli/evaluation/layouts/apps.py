"""APPS: as a folder for each task, or as JSON lines whose fields hold those folders' files."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ValidationInfo, field_validator

from app.cli.evaluation.layouts.layout import Code, Layout, Program, implied_imports, python_definition
from app.cli.evaluation.lines import Fields, FileLine, not_utf8, refuse_unobeyed
from judge.model.messages import Message, msg
from judge.model.validation import InvalidValue

_TRIED_SOLUTIONS = 5  # they were scraped, and some are wrong or for Python 2
_TOLERANCE = 1e-5
_MODULES = "sys time itertools collections math fractions random heapq"
_NAMES = {
    "itertools": "accumulate product permutations combinations",
    "collections": "Counter OrderedDict deque defaultdict ChainMap",
    "functools": "lru_cache",
    "math": "sqrt sin cos tan ceil fabs floor gcd exp log log2",
    "typing": "List Tuple",
    "heapq": "heappush heappop heapify heapreplace heappushpop merge nlargest nsmallest",
}

# JSON has lost the tuples and the keys' types, and most answers, but not all, are wrapped in a list.
_CALLS = """
import json

def _keyed(value):
    if type(value) is dict and all(key.lstrip("-").isdigit() for key in value):
        return {{int(key): item for key, item in value.items()}}
    return value

def _listed(value):
    return [_listed(item) for item in value] if isinstance(value, (list, tuple)) else value

for _number, (_arguments, _answer) in enumerate(json.loads({cases!r}), 1):
    _answers = [_answer, *(_answer if type(_answer) is list and len(_answer) == 1 else ())]
    _result = _listed(_entry_point(*map(_keyed, _arguments)))
    assert _result in (*_answers, *map(_keyed, _answers)), f"case {{_number}}"
"""


class _Cases(BaseModel, defer_build=True):
    inputs: list[Any] = []
    outputs: list[Any] = []
    fn_name: str | None = None


class APPS(Layout):
    marks: ClassVar = {"input_output"}

    input_output: _Cases
    solutions: tuple[str, ...] = ()

    @field_validator("input_output", "solutions", mode="before")
    @classmethod
    def _parse(cls, given: object, info: ValidationInfo) -> object:
        try:
            value = json.loads(given or "null") if isinstance(given, str) else given
        except (ValueError, RecursionError) as error:
            raise InvalidValue(msg("eval_not_json", "is not valid JSON")) from error
        if isinstance(value, dict):
            refuse_unobeyed(value, _Cases.model_fields)
        return value or ([] if info.field_name == "solutions" else {})

    def checks(self) -> Fields:
        given = self.input_output
        cases = list(zip(given.inputs, given.outputs, strict=False)) or [("", "")]  # `fault` tells of none
        if given.fn_name:
            return {"tests": _CALLS.format(cases=json.dumps(cases))}
        listed = [{"input": _as_text(stdin), "answer": _as_text(answer)} for stdin, answer in cases]
        has_floats = any(re.search(r"\d\.\d", case["answer"]) for case in listed)
        tolerance = _TOLERANCE if has_floats else None
        return {"cases": listed, "float_tolerance": tolerance, "stop_at_first_failure": True}

    def fault(self) -> Message | None:
        if not (self.input_output.inputs and self.input_output.outputs):
            return msg("eval_no_cases", "It has no cases.")
        return None

    def references(self) -> list[Code]:
        return [Code(each, is_whole=True) for each in self.solutions[:_TRIED_SOLUTIONS]]

    def whole(self, source: str) -> Program:
        if "from __future__" not in source:
            source = implied_imports(source, _MODULES, _NAMES) + source
        if name := self.input_output.fn_name:
            source += f"\n_entry_point = {'Solution().' if 'class Solution' in source else ''}{name}\n"
        return Program(source)

    def continued(self, completion: str) -> Program:
        return self.whole(completion)

    def definition(self) -> re.Pattern[str] | None:
        return python_definition(name) if (name := self.input_output.fn_name) else None


def read_folders(root: Path) -> Iterator[tuple[FileLine, Fields]]:
    """Gives each task's folder the fields of a line."""
    for folder in sorted(each.parent for each in root.glob("*/question.txt")):
        fields: Fields = {"task_id": folder.name}
        for name in ("input_output", "solutions"):
            path = folder / f"{name}.json"
            try:
                fields[name] = path.read_text("utf-8-sig") if path.exists() else ""
            except UnicodeDecodeError as error:
                raise not_utf8(path) from error
        yield FileLine(folder, 1), fields


def _as_text(given: object) -> str:
    return "\n".join(map(_as_text, given)) + "\n" if isinstance(given, list) else str(given)
