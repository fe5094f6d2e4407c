"""Runs a program, and writes what it computes into a file in its working folder.

Of a reference it writes each value of the named steps, as a line of JSON. Of a learner's program it writes
every number that an operator or a call first gives, with the line. Each is written at once, so that the file
is whole however the program ends.
"""

from __future__ import annotations

import ast
import builtins
import os
import struct
from collections.abc import Iterator
from typing import Any

TRACE = ".trace"
NUMBER = struct.Struct("di")  # with its line. The line 0 says that the trace gave up
_MOST_NUMBERS, _MOST_VISITS, _MOST_DEPTH = 50_000, 500_000, 8
_MOST_STEP_BYTES = 200_000
_HOOK = "_emberjudge_sees"
_COMPUTING = (ast.BinOp, ast.UnaryOp, ast.Call)
_CONTAINERS = (list, tuple, set, frozenset)


def traced(source: str, name: str, steps: list[tuple[str, str]] | None) -> Any:
    """Returns the program's code. Each step is its `of` and its `after`; None asks for all numbers."""
    file = os.open(TRACE, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    setattr(builtins, _HOOK, _Numbers(file).see if steps is None else _Steps(file).see)
    tree = (_EveryResult() if steps is None else _NamedValues(steps)).visit(ast.parse(source))
    return compile(ast.fix_missing_locations(tree), name, "exec", dont_inherit=True)


def _plain(value: Any) -> Any:
    """An array, a tensor or a table as nested lists."""
    if type(value).__module__.partition(".")[0] in ("numpy", "torch", "pandas", "array"):
        try:
            return (value.to_numpy() if hasattr(value, "to_numpy") else value).tolist()
        except Exception:
            return None
    return value


class _Numbers:
    def __init__(self, file: int) -> None:
        self._file, self._visits = file, 0
        self._seen: set[float] = set()
        self._is_open = True

    def see(self, value: Any, line: int) -> Any:
        if self._is_open:
            new = [each for each in self._numbers_in(value, 0) if each not in self._seen and each == each]
            self._seen.update(new)
            records = [NUMBER.pack(each, line) for each in new]
            if len(self._seen) > _MOST_NUMBERS or self._visits > _MOST_VISITS:
                self._is_open, records = False, [NUMBER.pack(0, 0)]
            if records:
                os.write(self._file, b"".join(records))
        return value

    def _numbers_in(self, value: Any, depth: int) -> Iterator[float]:
        self._visits += 1
        value = _plain(value)
        if isinstance(value, (int, float)) or type(value).__name__ in ("Fraction", "Decimal"):
            try:
                yield float(value)
            except (OverflowError, ValueError):
                return
        elif isinstance(value, complex):
            yield from (value.real, value.imag)
        elif isinstance(value, (*_CONTAINERS, dict)) and depth < _MOST_DEPTH:
            for item in value.values() if isinstance(value, dict) else value:
                if self._visits > _MOST_VISITS:
                    return
                yield from self._numbers_in(item, depth + 1)


class _Steps:
    def __init__(self, file: int) -> None:
        self._file, self._written = file, 0

    def see(self, value: Any, step: int) -> Any:
        if self._written <= _MOST_STEP_BYTES:
            import json

            line = json.dumps([step, self._as_data(value)], default=str) + "\n"
            self._written += os.write(self._file, line.encode())
        return value

    def _as_data(self, value: Any) -> Any:
        value = _plain(value)
        if isinstance(value, dict):
            value = [[str(key), item] for key, item in value.items()]
        if isinstance(value, (*_CONTAINERS, range)):
            return [self._as_data(item) for item in value]
        return float(value) if type(value).__name__ in ("Fraction", "Decimal") else value


def _seen(node: ast.expr, mark: int) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(_HOOK, ast.Load()), [node, ast.Constant(mark)], []), node)


def _read_again(target: ast.expr) -> ast.expr:
    return ast.parse(ast.unparse(target), mode="eval").body


class _EveryResult(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> Any:
        if type(node).__name__ == "MatchValue":  # a pattern may hold -1, but no call
            return node
        if isinstance(node, ast.AugAssign):
            node.value = self.visit(node.value)
            if any(isinstance(each, (ast.Call, ast.NamedExpr)) for each in ast.walk(node.target)):
                return node  # reading it again would call again
            return [node, ast.Expr(_seen(_read_again(node.target), node.lineno))]
        self.generic_visit(node)
        if isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Constant):
            return node
        is_gradient = isinstance(node, ast.Attribute) and node.attr == "grad" and type(node.ctx) is ast.Load
        if isinstance(node, ast.expr) and (is_gradient or isinstance(node, _COMPUTING)):
            return _seen(node, node.lineno)
        return node


class _NamedValues(ast.NodeTransformer):
    """A variable is seen after each assignment to it, and an expression whenever it is evaluated."""

    def __init__(self, steps: list[tuple[str, str]]) -> None:
        self._values = [ast.parse(of.strip(), mode="eval").body for of, _ in steps]
        self._marks = [after or ast.unparse(self._values[n]) for n, (_, after) in enumerate(steps)]

    def visit(self, node: ast.AST) -> Any:
        is_read = isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", ast.Load()), ast.Store)
        text = ast.unparse(node) if is_read and not isinstance(node, ast.Name) else None
        self.generic_visit(node)
        if isinstance(node, ast.expr):
            return _seen(node, self._marks.index(text)) if text in self._marks else node
        if not isinstance(node, (ast.Assign, ast.AugAssign)):
            return node
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        names = [each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)]
        stored = {each.id for each in names if type(each.ctx) is ast.Store}
        steps = [n for n, mark in enumerate(self._marks) if mark in stored]
        return [node, *(ast.Expr(_seen(_read_again(self._values[n]), n)) for n in steps)]
