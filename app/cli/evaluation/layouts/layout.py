"""What the reader of a layout gives: the tests of a task, and the program that a model's code stands for."""

import ast
import re
import warnings
from keyword import iskeyword
from typing import Annotated, ClassVar, NamedTuple

from pydantic import AliasChoices, BaseModel, Field, PlainValidator

from app.cli.evaluation.lines import Fields
from app.cli.evaluation.replies import code_in
from judge.languages.imports import imports_in
from judge.model.messages import Message, msg
from judge.model.problem import MAX_SOURCE_BYTES
from judge.model.validation import InvalidValue

PYTHON_TAGS = ("python", "py", "python3", "py3")


def _as_id(given: object) -> object:
    if type(given) not in (str, int):
        raise InvalidValue(msg("not_a_string", "must be a string"))
    return given


TaskId = Annotated[
    str | int,
    PlainValidator(_as_id),
    Field(validation_alias=AliasChoices("task_id", "problem_id", "id", "name")),
]


class Code(NamedTuple):
    """What a model wrote, or a task's own solution."""

    text: str
    is_whole: bool  # or else it follows the task's prompt


class Program(NamedTuple):
    source: str
    prompt: str = ""  # trusted, and goes before the source


class Layout(BaseModel, defer_build=True, frozen=True):
    """One task, as its set publishes it. The fields are those that are obeyed. By default it is in Python."""

    marks: ClassVar[set[str]]  # a line that has all of these fields is in this layout
    notes: ClassVar[set[str]] = set()  # fields that sound like tests, and that the set's harness ignores too
    takes_language: ClassVar = True  # from a sample that names one
    learns_from_reference: ClassVar = False  # more than its limits

    task_id: TaskId
    prompt: str = ""

    def checks(self) -> Fields:
        """Returns the fields of an item, but for its program."""
        raise NotImplementedError

    def fault(self) -> Message | None:
        """Returns why no sample of this task can be scored, if that shows without running it."""
        return None

    def references(self) -> list[Code]:
        """Returns the task's own solutions. It is enough that one passes."""
        return []

    def probe(self) -> str | None:
        """Returns a program that passes wherever a right sample would, for a task with no solution."""
        return None

    def program(self, code: Code) -> Program:
        program = self.whole(code.text) if code.is_whole else self.continued(code.text)
        if "```" not in code.text or compiles(program.prompt + program.source):
            return program
        if (block := code_in(code.text, PYTHON_TAGS, self.definition())) is None:
            return program
        if block.lstrip("\r\n")[:1].isspace():
            return self.continued(block)
        # A reply takes the prompt's imports and helpers for granted.
        if "from __future__" not in block and compiles(self.prompt):
            return self.continued(f"\n{block}")
        return self.whole(block)

    def continued(self, completion: str) -> Program:
        return Program(completion, self.prompt)

    def whole(self, source: str) -> Program:
        return Program(source)

    def definition(self) -> re.Pattern[str] | None:
        """Returns what finds the definition that the task asks for."""
        return None


def python_definition(name: str) -> re.Pattern[str]:
    return re.compile(rf"\bdef +{re.escape(name)} *\(")


def compiles(python: str) -> bool:
    if len(python) > MAX_SOURCE_BYTES:
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(python)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def implied_imports(source: str, modules: str, names_by_module: dict[str, str]) -> str:
    """Returns those of a harness's own imports that a source may use. The others would only cost time."""
    words = set(re.findall(r"\w+", source))
    lines = [f"import {name}" for name in modules.split() if name in words]
    lines += ["import numpy as np"] if "np" in words else []
    for module, names in names_by_module.items():
        if used := [name for name in names.split() if name == "*" or name in words]:
            lines.append(f"from {module} import {', '.join(used)}")
    return "".join(f"{line}\n" for line in lines)


def declared_imports(python: str) -> str:
    """Returns imports that never run. By them the judge picks a Python for code that lies in a string."""
    packages = sorted({each.package for each in imports_in(python) if each.package.isidentifier()})
    return "".join(f"if False:\n    import {name}\n" for name in packages if not iskeyword(name))
