"""Loads a source as a module, calls its function and reports the value, in place of running it as a script.

Standard input holds the call. The report is the last line of standard output, after a mark. The source shares
this process and could forge one, which gains it no more than returning that value would.
The json module needs a larger zygote, and would add half to the cost of a light case, so it is avoided.
"""

from __future__ import annotations

import sys
from marshal import loads
from os import _exit, read, write

from .protocol import CALL_LENGTH_DIGITS, NO_FUNCTION, NOT_DATA, VALUE_MARK, WRONG_SIGNATURE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

DRIVER_FILE = "driver.py"


def call() -> None:
    """Ends the process, or raises what the source raised."""
    sys.excepthook = show_without_our_frames
    code, driver, name, arrays, library, arguments = loads(read(0, int(read(0, CALL_LENGTH_DIGITS))))
    if type(arguments) is bytes:
        arguments = without_digit_limit(__import__("json").loads, arguments)
    try:
        library = library and __import__(library)
    except ImportError:  # an operator's interpreter need not have numpy
        library = None
    for index in arrays:
        if arguments[index] is not None:
            arguments[index] = as_array(arguments[index], library)

    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = sys.modules["__main__"].__file__
    code = loads(code)
    exec(
        compile(code, sys.argv[0], "exec", dont_inherit=True) if type(code) is str else code, module.__dict__
    )
    if driver:
        exec(compile(driver, DRIVER_FILE, "exec", dont_inherit=True), module.__dict__)
    is_method = not driver and hasattr(getattr(module, "Solution", None), name)
    owner = module.Solution() if is_method else module
    function = getattr(owner, name, None)
    if not callable(function):
        report(NO_FUNCTION)
        raise NameError(f"there is no function {name}")
    try:
        value = function(*arguments)
    except TypeError:
        if not takes(function, arguments):
            report(WRONG_SIGNATURE)
        raise

    try:
        encoded = without_digit_limit(as_json, value).encode(errors="backslashreplace")
    except (TypeError, RecursionError):
        encoded = NOT_DATA
    report(encoded)
    _exit(0)  # what the source left running or registered is no part of the call


def as_array(value: Any, library: Any) -> Any:
    if library is None:
        return [as_array(item, None) for item in value] if type(value) is list else float(value)
    array = __import__("numpy").array(value, "float64")
    return library.from_numpy(array) if library.__name__ == "torch" else array


def takes(function: Any, arguments: list[Any]) -> bool:
    from inspect import signature

    try:
        signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # a built-in need not have a signature
        pass
    return True


def without_digit_limit(convert: Any, value: Any) -> Any:
    if not hasattr(sys, "get_int_max_str_digits"):  # older interpreters have no limit
        return convert(value)
    digits = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    converted = convert(value)
    sys.set_int_max_str_digits(digits)
    return converted


def as_json(value: Any) -> str:
    """Raises TypeError for a value that is not data."""
    if value is None or value is True or value is False:
        return "null" if value is None else "true" if value else "false"
    if isinstance(value, int):
        return int.__repr__(value)
    if isinstance(value, float):
        return float.__repr__(value).replace("nan", "NaN").replace("inf", "Infinity")
    if isinstance(value, str):
        value = str.replace(value, "\\", "\\\\").replace('"', '\\"')
        if not value.isprintable():
            value = value.translate({code: f"\\u{code:04x}" for code in range(32)} | {10: "\\n"})
        return f'"{value}"'
    if isinstance(value, (list, tuple, range)) or type(value).__name__ == "deque":
        if set(map(type, value)) <= {int, float}:
            return repr(list(value)).replace("nan", "NaN").replace("inf", "Infinity")
        return f"[{', '.join(map(as_json, value))}]"
    if isinstance(value, dict):
        pairs = []
        for key, item in value.items():
            if (key := as_json(key))[0] in "[{":
                raise TypeError
            pairs.append(f"{key if key[0] == chr(34) else as_json(key)}: {as_json(item)}")
        return f"{{{', '.join(pairs)}}}"
    if hasattr(value, "tolist") and type(listed := value.tolist()) is not type(value):
        return as_json(listed)
    if hasattr(value, "as_integer_ratio"):  # a Fraction, a Decimal or a long double
        return as_json(float(value))
    raise TypeError


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105 (importing contextlib would slow every case)
            stream.flush()  # type: ignore[union-attr]
        except Exception:  # the source may have closed or replaced it
            pass


def report(line: bytes) -> None:
    flush_streams()
    rest = VALUE_MARK + line + b"\n"
    while rest:
        rest = rest[write(1, rest) :]


def is_our_frame(trace: Any) -> bool:
    return str(trace.tb_frame.f_globals.get("__package__")).partition(".")[0] == __package__


def show_without_our_frames(kind: Any, error: BaseException, trace: Any) -> None:
    kept = []
    while trace:
        kept += [] if is_our_frame(trace) else [trace]
        trace = trace.tb_next
    for each in reversed(kept):
        each.tb_next, trace = trace, each
    sys.__excepthook__(kind, error.with_traceback(trace), trace)
