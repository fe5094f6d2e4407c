"""The ways in which a program is built and run, for those who expect another than a submission's."""

from enum import StrEnum

from judge.languages import language_named
from judge.sandbox.java.runtime import NOT_A_JUDGE


class Build(StrEnum):
    JUDGE = "judge"
    PROBLEM = "problem"  # a problem's own programs
    EXECUTION = "execution"
    SANDBOXFUSION = "sandboxfusion"
    JUDGE0 = "judge0"
    JUDGE0_GCC14 = "judge0-gcc14"


_PLAIN = ("-O0", NOT_A_JUDGE)
# With these, GCC lets a function that lacks its return come back, as the old, unoptimised builds of other
# judges do. Otherwise it takes that path for one that is never reached.
_MAY_LACK_RETURN = ("-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error")
_PLAIN_CPP = (*_PLAIN, *_MAY_LACK_RETURN)
# Judge0 names no standard, so a program gets the default of its compiler: gnu++14 up to GCC 10.
_OPTIONS: dict[Build, dict[str, tuple[str, ...]]] = {  # by family
    Build.JUDGE: {},
    Build.PROBLEM: {"cpp": _MAY_LACK_RETURN},
    Build.EXECUTION: {"java": ("-ea",)},
    Build.SANDBOXFUSION: {"c": _PLAIN, "cpp": ("-std=c++17", *_PLAIN_CPP), "java": ("-ea", NOT_A_JUDGE)},
    Build.JUDGE0: {"c": _PLAIN, "cpp": ("-std=gnu++14", *_PLAIN_CPP), "java": (NOT_A_JUDGE,)},
    Build.JUDGE0_GCC14: {"cpp": ("-std=gnu++17", *_PLAIN)},
}


def options_for(build: Build, language: str) -> tuple[str, ...]:
    """Returns the options for `Slot.compile`."""
    return _OPTIONS[build].get(language_named(language).family, ())
