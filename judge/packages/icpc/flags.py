"""The arguments of ICPC's default output validator, to and from a Comparison."""

import math
from collections.abc import Sequence
from difflib import get_close_matches

from judge.model.messages import msg
from judge.model.problem import Comparison, ProblemError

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
            raise _unknown(flag[:80])
    return Comparison.model_validate(fields)


def flags_for(comparison: Comparison) -> tuple[str, ...]:
    flags = [flag for flag, field in _SWITCHES.items() if getattr(comparison, field)]
    if comparison.absolute_tolerance is not None:
        flags += ["float_absolute_tolerance", repr(comparison.absolute_tolerance)]
    if comparison.relative_tolerance is not None:
        flags += ["float_relative_tolerance", repr(comparison.relative_tolerance)]
    return tuple(flags)


def _unknown(flag: str) -> ProblemError:
    if nearest := get_close_matches(flag, [*_SWITCHES, *_TOLERANCES], n=1):
        return ProblemError(
            msg(
                "flag_misspelt",
                "the validator flag {flag} is unknown; did you mean {nearest}?",
                flag=flag,
                nearest=nearest[0],
            )
        )
    return ProblemError(msg("flag_unknown", "the validator flag {flag} is unknown", flag=flag))


def _tolerance(flag: str, text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise ProblemError(
            msg(
                "flag_needs_number",
                "{flag} must be followed by a number such as 1e-6, not {text}",
                flag=flag,
                text=repr(text[:80]),
            )
        )
    return value
