"""HumanEval+ and MBPP+ as EvalPlus publishes them: inputs, whose answers are what the reference returns.

Two modules beside this one are never imported. Their texts run in the sandbox, as the tests and after the
source.
"""

import marshal
import re
from base64 import b64encode
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, ClassVar

from pydantic import Field, SkipValidation

from app.cli.evaluation.layouts.layout import Code, Layout, Program, python_definition
from app.cli.evaluation.lines import Fields
from judge.model.messages import msg
from judge.model.validation import InvalidValue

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
    base_input: list[SkipValidation[Any]] = Field(min_length=1)
    plus_input: list[SkipValidation[Any]] | dict[str, None]  # a task with none has `{}`
    atol: float = Field(0, ge=0, allow_inf_nan=False)

    @cached_property
    def _inputs(self) -> str:
        shape, inputs = _SHAPES.get(str(self.task_id)), [*self.base_input, *self.plus_input]
        try:
            typed = [_restored(each, shape) for each in inputs] if shape else inputs
            return b64encode(marshal.dumps(typed, 2)).decode()
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            cause = msg("eval_odd_inputs", "The inputs are not of the types that this task of EvalPlus has.")
            raise InvalidValue(cause) from error

    def checks(self) -> Fields:
        return {"tests": self.tests("", times_calls=False), "sealed": True}

    def tests(self, printed: str, times_calls: bool) -> str:
        """`printed` is the reference's last line. A timed call has 1 s, or four times the reference's."""
        task = {
            "entry_point": self.entry_point,
            "reference": self.prompt + self.canonical_solution,
            "count": len(self.base_input) + len(self.plus_input),
            "is_mbpp": str(self.task_id).startswith("Mbpp/"),
            "atol": self.atol,
            "times_calls": times_calls,
        }
        return f"{_text_of('evalplus_tests.py')}\n_check(_calls, {task!r}, '{self._inputs}', {printed!r})\n"

    def references(self) -> list[Code]:
        return [Code(self.canonical_solution, is_whole=False)]

    def program(self, code: Code) -> Program:
        source, prompt = super().program(code)
        # It has globals of its own, since a program may give any built-in's name to something else.
        calls = f"exec({_text_of('evalplus_source.py')!r}, _calls := {{}})\n"
        return Program(f"{prompt}{source}\n{calls}_calls = _calls['Calls']({self.entry_point})\n")

    def definition(self) -> re.Pattern[str]:
        return python_definition(self.entry_point)


def _restored(arguments: Any, shape: str) -> Any:
    """Gives each argument the types that JSON lost, by its word in `shape`. The last word repeats."""
    words = shape.split()
    return [_typed(each, words[min(index, len(words) - 1)]) for index, each in enumerate(arguments)]


def _typed(value: Any, word: str) -> Any:
    """A word has a letter for each level, from the outside in."""
    kind, inner = word[:1], word[1:]
    if kind in ("f", "c"):
        return float(value) if kind == "f" else complex(value)
    if kind == "d":
        return {key: _typed(item, inner) for key, item in value.items()}
    if kind == "s":
        return set(value) if isinstance(value, list) and value else {}
    if kind in ("l", "t") or (kind in ("?", "*") and isinstance(value, list)):
        items = [_typed(item, word if kind == "*" else inner) for item in value]
        return items if kind == "l" else tuple(items)
    return value


@cache
def _text_of(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")
