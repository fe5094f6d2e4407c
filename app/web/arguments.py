"""A function's arguments as a learner may type them."""

import ast
import json
from collections.abc import Iterable
from contextlib import suppress

from judge.model.function import Function, named_arguments

_LONGEST = 64 * 1024  # a syntax tree takes some hundred times the memory of its text
_CONSTANTS = {"true": True, "false": False, "null": None, "NaN": float("nan"), "Infinity": float("inf")}
_UNREADABLE = (ValueError, TypeError, SyntaxError, RecursionError, MemoryError)


def as_json_list(typed: str, function: Function, samples: Iterable[str]) -> str:
    """The input that `typed` stands for, which is a sample's own if their arguments are the same.

    It may be a list, or give each parameter by name, with values in JSON or in Python.
    Any other text stays as it is, for the judge to refuse.
    """
    if len(typed) > _LONGEST:
        return typed
    try:
        text = json.dumps(_arguments(typed, function))
    except _UNREADABLE:
        return typed
    same = named_arguments(text, function.parameters)
    return next((sample for sample in samples if named_arguments(sample, function.parameters) == same), text)


def _arguments(typed: str, function: Function) -> object:
    with suppress(ValueError):
        return json.loads(typed)
    # It is read as a call, so each line that begins with a parameter needs a comma before it.
    call, *others = typed.strip().split("\n")
    for line in others:
        is_next = line.partition("=")[0].strip() in function.parameters
        call = f"{call.rstrip().removesuffix(',')}\n,{line}" if is_next else f"{call}\n{line}"
    match ast.parse(f"f({call}\n)", mode="eval").body:
        case ast.Call(ast.Name(), [ast.List() as listed], []):
            return _value(listed)
        case ast.Call(ast.Name(), [], named) if sorted(str(each.arg) for each in named) == sorted(
            function.parameters
        ):
            values = {each.arg: _value(each.value) for each in named}
            return [values[name] for name in function.parameters]
    raise ValueError(typed)


class _JsonWords(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(_CONSTANTS[node.id]) if node.id in _CONSTANTS else node


def _value(node: ast.expr) -> object:
    return ast.literal_eval(_JsonWords().visit(node))
