"""The arguments of ICPC's default output validator, to and from a Comparison."""

import math
from collections.abc import Sequence
from difflib import get_close_matches

from judge.problem import Comparison, ProblemError

_SWITCHES = {"case_sensitive": "case_sensitive", "space_change_sensitive": "space_sensitive"}
_TOLERANCES = {
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
}


def comparison_from(flags: Sequence[str]) -> Comparison:
    fields: dict[str, float | bool] = {"case_sensitive": False}
    rest = iter(" ".join(flags).split())
    for flag in rest:
        if flag in _SWITCHES:
            fields[_SWITCHES[flag]] = True
        elif flag in _TOLERANCES:
            fields |= dict.fromkeys(_TOLERANCES[flag], _tolerance(flag, next(rest, "")))
        else:
            nearest = get_close_matches(flag[:80], [*_SWITCHES, *_TOLERANCES], n=1)
            advice = f"; did you mean {nearest[0]}?" if nearest else ""
            raise ProblemError(f"the validator flag {flag[:80]} is unknown{advice}")
    return Comparison.model_validate(fields)


def flags_for(comparison: Comparison) -> tuple[str, ...]:
    flags = [flag for flag, field in _SWITCHES.items() if getattr(comparison, field)]
    if comparison.absolute_tolerance is not None:
        flags += ["float_absolute_tolerance", repr(comparison.absolute_tolerance)]
    if comparison.relative_tolerance is not None:
        flags += ["float_relative_tolerance", repr(comparison.relative_tolerance)]
    return tuple(flags)


def _tolerance(flag: str, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ProblemError(f"{flag} must be followed by a number such as 1e-6, not {text[:80]!r}")
    return value
