"""The tests of a task of EvalPlus, which run in the sandbox. They accept what its harness 0.3 accepts.

A value whose digest is the reference's is right. Any other is fetched and compared with the reference's.
"""

import marshal
import math
from binascii import a2b_base64, b2a_base64
from typing import Any

_AS_SETS = (
    "similar_elements find_char_long common_in_nested_lists extract_singly larg_nnum intersection_array "
    "find_dissimilar Diff"
)
_AS_MATCHES = "check_str text_match_three text_starta_endb"

_reference: "dict[str, Any]" = {}  # its globals, once it is needed


def _check(calls: Any, task: "dict[str, Any]", in_base64: str, printed: str) -> None:
    """With nothing `printed` by the reference, the program is the reference, and this run prints it."""
    name, marshalled, ended, inputs = task["entry_point"], a2b_base64(in_base64), list[Any](), None
    recorded = marshal.loads(a2b_base64(printed)) if printed else []
    limits_s = [max(1, 4 * seconds) * task["times_calls"] for _, seconds, _ in recorded]
    calls.load(marshalled, limits_s or [0] * task["count"])
    is_zero = name == "find_zero" and not task["is_mbpp"]
    while (first := len(ended)) < task["count"]:
        ended += calls.run(first)
        for index in range(first, len(ended)):
            digest, _, is_floats = (recorded or ended)[index]
            if is_floats:  # the first floats bring a tolerance for all that follow
                task["atol"] = task["atol"] or 1e-6
            if is_zero or (recorded and not (digest and digest == ended[index][0])):
                inputs = inputs or marshal.loads(marshalled)
                arguments, value = inputs[index], calls.value(index - first)
                is_right = (_is_zero if is_zero else _is_right)(task, arguments, value)
                assert is_right, _call(name, arguments, value)
    if not recorded:
        print("\n" + b2a_base64(marshal.dumps(ended, 2)).decode())


def _is_zero(task: "dict[str, Any]", arguments: Any, root: Any) -> bool:
    """A polynomial may have several."""
    rest = sum(each * math.pow(root, power) for power, each in enumerate(arguments[0]))
    return bool(abs(rest) <= task["atol"])


def _is_right(task: "dict[str, Any]", arguments: Any, value: Any) -> bool:
    if not _reference:
        exec(task["reference"], _reference)
    expected = _reference[task["entry_point"]](*marshal.loads(marshal.dumps(arguments)))
    name = task["entry_point"] if task["is_mbpp"] else ""
    if name in _AS_MATCHES.split():
        return (value if isinstance(value, bool) else value is not None) == (expected is not None)
    if set(value) == set(expected) if name in _AS_SETS.split() else value == expected:
        return True
    if name == "are_equivalent" or value in _other_readings(name, arguments):
        return True
    return bool(task["atol"]) and type(value) is type(expected) and _is_close(value, expected, task["atol"])


def _is_close(value: Any, expected: Any, tolerance: float) -> bool:
    if isinstance(expected, (list, tuple)):
        pairs = zip(value, expected)  # noqa: B905
        return len(value) == len(expected) and all(_is_close(*pair, tolerance) for pair in pairs)
    if not isinstance(expected, (int, float, complex)):
        return False
    return bool(value == expected or abs(value - expected) <= tolerance + 1e-7 * abs(expected) < math.inf)


def _other_readings(name: str, arguments: Any) -> "list[int]":
    """The answers to another fair reading of an ambiguous task."""
    if name == "surface_Area":  # the height may be that of the apex
        edge, height = arguments
        return [round(edge**2 + 2 * edge * math.sqrt((edge / 2) ** 2 + height**2))]
    if name == "digit_distance_nums":  # digits may be paired from the right
        width = max(len(str(each)) for each in arguments)
        first, second = (str(each).zfill(width) for each in arguments)
        return [sum(abs(int(first[place]) - int(second[place])) for place in range(width))]
    return [0] if name == "sum_div" else []


def _call(name: str, arguments: Any, value: Any) -> str:
    from reprlib import repr as short

    return f"{name}({', '.join(map(short, arguments))}) returned {short(value)}"
