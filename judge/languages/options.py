"""The ways in which a program is built and run, for those who expect another than a submission's."""

from enum import StrEnum

from judge.languages import language_named
from judge.sandbox.java.runtime import NOT_A_JUDGE


class Build(StrEnum):
    JUDGE = "judge"
    EXECUTION = "execution"
    SANDBOXFUSION = "sandboxfusion"
    JUDGE0 = "judge0"


_PLAIN = ("-O0", NOT_A_JUDGE)
# Judge0 names no standard, so a program gets the default of its compiler: gnu++14 up to GCC 10.
_OPTIONS: dict[Build, dict[str, tuple[str, ...]]] = {
    Build.JUDGE: {},
    Build.EXECUTION: {"java": ("-ea",)},
    Build.SANDBOXFUSION: {"c": _PLAIN, "cpp": ("-std=c++17", *_PLAIN), "java": ("-ea", NOT_A_JUDGE)},
    Build.JUDGE0: {"c": _PLAIN, "cpp": ("-std=gnu++14", *_PLAIN), "cpp17": _PLAIN, "java": (NOT_A_JUDGE,)},
}


def options_for(build: Build, language: str) -> tuple[str, ...]:
    """Returns the options for `Slot.compile`. A language that is not listed takes its family's."""
    options = _OPTIONS[build]
    return options.get(language) or options.get(language_named(language).family, ())
