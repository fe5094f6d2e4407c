"""The function task type: a function is called in the sandbox, and its value is compared out here."""

import json
import marshal
import re
from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from math import ceil, log10
from typing import TYPE_CHECKING, Any
from zlib import crc32

from judge.checking.values import (
    BadValue,
    Tolerance,
    agree,
    flattened,
    parse_value,
    shape_of,
    value_difference,
)
from judge.languages import language_named
from judge.model.blobs import Blob
from judge.model.function import Function
from judge.model.messages import Message, msg
from judge.model.problem import Rules
from judge.model.results import ValueDifference, Verdict, verdict_of
from judge.sandbox.inside import protocol
from judge.sandbox.inside.caller import DRIVER_FILE
from judge.sandbox.model import Limits, Program, RunResult
from judge.sandbox.runtimes import Runtime
from judge.tasks.task import Outcome, TaskType

if TYPE_CHECKING:
    from judge.sandbox.slot import Slot

_NONE = b"null\n"
_NEXT_DEFINITION = re.compile(rb"\n(?:def|class) ")
_RETURNS_A_VALUE = re.compile(rb"[\n:;][ \t]*return\b[ \t]*[^\s#]")
_SHORT_ARGUMENTS_BYTES = 64 * 1024
_MOST_DIMENSIONS = 32
_EXCERPT_BYTES_PER_PART = 16
_SPARE_EXCERPT_ITEMS = 100_000
_FLOAT_DIGITS = 17

_NO_RETURN = msg(
    "hint_returned_none", "Your function returned None. End it with return: what it prints is not its result."
)
_RETURNED_NONE = msg("hint_none_is_wrong", "Your function returned None, and the answer is something else.")
_NOT_DATA = msg(
    "hint_not_data",
    "Your function returned something that cannot be compared. Return numbers, strings, booleans or None, "
    "or lists, tuples, dicts, arrays or tensors of them. Turn a set or a generator into a list.",
)
_EXITED = msg("hint_exited_early", "Your program exited before the function returned. Use return, not exit.")
_READS_INPUT = msg(
    "hint_function_reads_input",
    "There is no input to read: the judge calls your function with its arguments. "
    'Put your own test code under if __name__ == "__main__":.',
)
_DRIVER_RAISED = msg(
    "hint_driver_raised",
    "The error arose in the problem's code that uses yours. Check that you define each class, method and "
    "attribute that it names, with the same spelling, parameters and shapes.",
)


class FunctionTaskType(TaskType):
    has_form = True

    def __init__(self, function: Function, limits: Limits) -> None:
        super().__init__(limits)
        self.function = function
        self._arrays = [index for index, kind in enumerate(function.parameters.values()) if kind == "array"]
        self._driver_imports = Runtime.imports_of(function.driver or "")
        self._hints = {
            protocol.NO_FUNCTION: msg(
                "hint_no_function",
                "Define {signature} at the top level, or as a method of class Solution. Check its spelling.",
                signature=function.signature,
            ),
            protocol.WRONG_SIGNATURE: msg(
                "hint_wrong_signature",
                "Your function must take the arguments of {signature}. A method also takes self first.",
                signature=function.signature,
            ),
        }

    def run(
        self, slot: "Slot", program: Program, stdin: bytes, answer: bytes | None, rules: Rules
    ) -> Outcome:
        run, report = self._call(slot, program, stdin)
        verdict = verdict_of(run, self.limits)
        if verdict is not Verdict.AC:
            return Outcome(verdict, run, returned=b"", hint=self._on_failure(run, report))
        if not report:
            return Outcome(Verdict.RE, run, returned=b"", hint=_EXITED)
        if report == protocol.NOT_DATA:
            return Outcome(Verdict.WA, run, returned=b"", hint=_NOT_DATA, is_checked=True)
        returned = report + b"\n"
        if answer is None and (error := self.answer_error(returned)):  # it may be about to become an answer
            return Outcome(Verdict.WA, run, for_staff=error, returned=returned, is_checked=True)
        return Outcome(
            verdict,
            run,
            returned=returned,
            hint=self._on_none(program, answer) if returned == _NONE else None,
        )

    def _on_failure(self, run: RunResult, report: bytes) -> Message | None:
        if run.raised and run.raised.type == "EOFError":
            return _READS_INPUT
        if self.function.driver:
            return _DRIVER_RAISED if run.raised and not run.raised.line else None
        return self._hints.get(report)

    def _on_none(self, program: Program, answer: bytes | None) -> Message | None:
        """A function that returns a value on some path may have meant its None."""
        rest = program.files[program.entry].partition(f"def {self.function.name}(".encode())[2]
        body = _NEXT_DEFINITION.split(rest, maxsplit=1)[0]
        if body and not _RETURNS_A_VALUE.search(body):
            return _NO_RETURN
        return None if answer in (None, _NONE) else _RETURNED_NONE

    def _call(self, slot: "Slot", program: Program, stdin: bytes) -> tuple[RunResult, bytes]:
        """The run, with only what the source printed, and the caller's report, which may be empty."""
        runtime = slot.host.runtimes[program.runtime]
        usable = (name for name in ("torch", "numpy") if self._arrays and name in runtime.libraries)
        library = next(usable, None)
        arguments = _parsed_if_short(stdin)
        preload = program.preload
        needed = {library, "json" if arguments is stdin else None, *self._driver_imports}
        if needed := needed.difference(preload, [None]):
            code = f"{program.files[program.entry].decode()}\n{self.function.driver or ''}"
            preload = runtime.preload_for(f"{code}\nimport {', '.join(sorted(map(str, needed)))}")
        # The files stay the source's, so that tracebacks and the line of an error are its own.
        calling = replace(program, code=protocol.CALL, preload=preload)
        if driver := self.function.driver:  # so that a traceback can quote it
            readable = {**program.folder.readable, DRIVER_FILE: driver.encode()}
            calling = replace(calling, folder=program.folder._replace(readable=readable))
        payload = marshal.dumps(
            (program.code, driver, self.function.name, self._arrays, library, arguments),
            protocol.MARSHAL_VERSION,
        )
        run = slot.run(calling, b"%*d%b" % (protocol.CALL_LENGTH_DIGITS, len(payload), payload), self.limits)
        printed, mark, rest = run.stdout.rpartition(protocol.VALUE_MARK)
        if not mark:
            return run, b""
        report, _, printed_later = rest.partition(b"\n")
        return run._replace(stdout=printed + printed_later), report

    def supports(self, language: str) -> bool:
        return language_named(language).is_python

    def difference(self, output: bytes, answer: bytes, rules: Rules) -> ValueDifference | None:
        return value_difference(output, answer, Tolerance.of(rules.comparison))

    def input_error(self, stdin: bytes) -> Message | None:
        try:
            arguments = parse_value(stdin)
        except BadValue as error:
            return msg("arguments_unreadable", "the list of arguments {cause}", cause=error.message)
        if not isinstance(arguments, list) or len(arguments) != len(self.function.parameters):
            return msg(
                "arguments_miscounted",
                "it must be a JSON list with one item for each parameter: [{names}]",
                names=", ".join(self.function.parameters),
            )
        for (name, kind), argument in zip(self.function.parameters.items(), arguments, strict=True):
            if kind == "array" and argument is not None and not _is_array(argument):
                return msg(
                    "argument_not_array",
                    "{name} must be an array: numbers, in rows of equal length",
                    name=name,
                )
        return None

    def answer_error(self, answer: bytes) -> Message | None:
        try:
            parse_value(answer)
        except BadValue as error:
            return msg("result_unreadable", "the value {cause}", cause=error.message)
        return None

    def answers_error(self, answers: Set[Blob | None]) -> Message | None:
        if answers != {Blob.of(_NONE)}:
            return None
        return msg(
            "answers_all_none",
            "Every answer is null, so an empty function would pass. Only the returned value is judged: "
            "check that the reference ends with return.",
        )

    def excerpt(self, output: bytes, limit_bytes: int) -> bytes:
        """The first parts of the value as a flat JSON list, in which a checksum stands for each text."""
        try:
            value = parse_value(output, limit_bytes + _SPARE_EXCERPT_ITEMS)
        except BadValue:
            return b"[]"
        parts = islice(flattened(value), limit_bytes // _EXCERPT_BYTES_PER_PART)
        short = [
            f"#{crc32(ascii(each).encode())}" if isinstance(each, str | Decimal) else each for each in parts
        ]
        return json.dumps(short).encode()

    def tokens(self, excerpts: Sequence[bytes], rules: Rules) -> list[list[bytes]]:
        """Numbers get the tolerance's decimals. One that agrees with an earlier excerpt's takes its form."""
        tolerance = Tolerance.of(rules.comparison)
        finest = min(filter(None, tolerance), default=0)
        decimals = min(max(ceil(-log10(finest)), 0), _FLOAT_DIGITS) if finest else _FLOAT_DIGITS
        rows: list[list[Any]] = []
        for excerpt in excerpts:
            row = json.loads(excerpt or b"[]")
            for index, part in enumerate(row):
                earlier = (each[index] for each in rows if index < len(each))
                row[index] = next((each for each in earlier if agree(part, each, tolerance)), part)
            rows.append(row)
        return [
            [(f"{part:.{decimals}f}" if isinstance(part, float) else str(part)).encode() for part in row]
            for row in rows
        ]


def _parsed_if_short(arguments: bytes) -> Any:
    """Short arguments are read here, which spares the sandbox the json module. Others stay as they are."""
    if len(arguments) <= _SHORT_ARGUMENTS_BYTES:
        with suppress(ValueError, RecursionError):  # such as an integer of thousands of digits
            return json.loads(arguments)
    return arguments


def _is_array(value: Any) -> bool:
    shape = shape_of(value)
    if shape is None or len(shape) > _MOST_DIMENSIONS:
        return False
    items = [value]
    for _ in shape:
        items = [item for row in items for item in row]
    return set(map(type, items)) <= {int, float, bool}
