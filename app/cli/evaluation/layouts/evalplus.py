"""HumanEval+ and MBPP+ as EvalPlus publishes them: inputs, whose answers are what the reference returns.

Two modules beside this one are never imported. Their texts run in the sandbox, as the tests and after the
source.
"""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar

from pydantic import SkipValidation

from app.cli.evaluation.layouts.layout import Code, Layout, Program, python_definition
from app.cli.evaluation.lines import Fields

# The types of MBPP+'s arguments, which its file does not state. The letters are list, tuple, set, dict,
# float and complex. `?` makes a tuple of a list, `*` does so at every level, and `-` changes nothing.
_TASKS_BY_SHAPE = {
    "t": "2 116 132 143 222 261 273 394 399 421 424 429 470 560 579 596 616 630 726 740 744 809",
    "lt": "63 64 70 94 120 237 272 299 400 409 417 438 473 614 780",
    "lt -": "75 413 444 753",
    "- t": "106 750",
    "ls": "115",
    "f c": "124",
    "t -": "250 307 405 446 617 720 763 808",
    "tt": "259 401 445",
    "t?": "278",
    "dt -": "722",
    "c": "252",
    "*": "580 615 791",
}
_SHAPES = {f"Mbpp/{number}": shape for shape, listed in _TASKS_BY_SHAPE.items() for number in listed.split()}


class EvalPlus(Layout):
    marks: ClassVar = {"base_input"}
    notes: ClassVar = {"test", "assertion"}  # the original sets' tests, whose inputs are in `base_input`
    learns_from_reference: ClassVar = True

    entry_point: str
    canonical_solution: str
    base_input: list[SkipValidation[Any]]
    plus_input: list[SkipValidation[Any]] | dict[str, None]  # a task with none has `{}`
    atol: float = 0

    def checks(self) -> Fields:
        return {"tests": self.tests("[]", times_calls=False), "sealed": True}

    def tests(self, recorded: str, times_calls: bool) -> str:
        """`recorded` is what the reference printed. A timed call has 1 s, or four times the reference's."""
        task = {
            "entry_point": self.entry_point,
            "reference": self.prompt + self.canonical_solution,
            "inputs": [*self.base_input, *self.plus_input],
            "shape": _SHAPES.get(str(self.task_id), ""),
            "is_mbpp": str(self.task_id).startswith("Mbpp/"),
            "atol": self.atol,
            "times_calls": times_calls,
        }
        call = f"_check(_calls, json.loads({json.dumps(task)!r}), json.loads({recorded!r}))"
        return f"{_text_of('evalplus_tests.py')}\n{call}\n"

    def references(self) -> list[Code]:
        return [Code(self.canonical_solution, is_whole=False)]

    def program(self, code: Code) -> Program:
        source, prompt = super().program(code)
        # It has globals of its own, since a program may give any built-in's name to something else.
        calls = f"exec({_text_of('evalplus_source.py')!r}, _calls := {{}})\n"
        return Program(f"{prompt}{source}\n{calls}_calls = _calls['Calls']({self.entry_point})\n")

    def definition(self) -> re.Pattern[str]:
        return python_definition(self.entry_point)


@cache
def _text_of(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
