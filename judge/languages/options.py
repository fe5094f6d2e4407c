"""The ways in which a program is built and run, for those who expect another than a submission's."""

import re
from collections.abc import Iterable
from enum import StrEnum

from judge.languages import language_named
from judge.languages.jdk import NOT_A_JUDGE
from judge.model.messages import msg
from judge.model.strict import shown_name
from judge.model.validation import InvalidValue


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
_PLAIN_RUST = ("-Copt-level=0",)
# Judge0 names no standard, so a program gets the default of its compiler: gnu++14 up to GCC 10.
_OPTIONS: dict[Build, dict[str, tuple[str, ...]]] = {  # by family
    Build.JUDGE: {},
    Build.PROBLEM: {"cpp": _MAY_LACK_RETURN},
    Build.EXECUTION: {"java": ("-ea",)},
    Build.SANDBOXFUSION: {
        "c": _PLAIN,
        "cpp": ("-std=c++17", *_PLAIN_CPP),
        "java": ("-ea", NOT_A_JUDGE),
        "rust": _PLAIN_RUST,
    },
    Build.JUDGE0: {
        "c": _PLAIN,
        "cpp": ("-std=gnu++14", *_PLAIN_CPP),
        "java": (NOT_A_JUDGE,),
        "rust": _PLAIN_RUST,
    },
    Build.JUDGE0_GCC14: {"cpp": ("-std=gnu++17", *_PLAIN)},
}
# The options whose value may be the next word, each as it begins when the two are one.
_JOINED = {
    **{option: option for option in ("-A", "-C", "-D", "-U", "-W", "-l")},
    "-encoding": "-encoding=",
    **{f"-{name}": f"--{name}=" for name in ("source", "target")},
    **{f"--{name}": f"--{name}=" for name in ("source", "target", "release", "edition", "cfg")},
}
# These change nothing here, where sources are UTF-8 and there are no pipes between a compiler's passes.
_IGNORED = re.compile(r"-pipe|-encoding=utf-?8", re.IGNORECASE)


def options_for(build: Build, language: str) -> tuple[str, ...]:
    """Returns the options for `Slot.compile`."""
    return _OPTIONS[build].get(language_named(language).family, ())


def client_options(language: str, words: Iterable[str]) -> tuple[str, ...]:
    """Returns a client's options as one word each. Raises InvalidValue for one that is not allowed."""
    entry, rest, options = language_named(language), iter(words), []
    for word in rest:
        option = _JOINED[word] + next(rest, "") if word in _JOINED else word
        if option == "-O" and entry.family == "rust":  # which an old rustc refuses beside another level
            option = "-Copt-level=3"
        if entry.client_options and entry.client_options.fullmatch(option):
            options.append(option)
        elif not (entry.client_options and _IGNORED.fullmatch(option)):
            raise InvalidValue(
                msg(
                    "compiler_option_refused",
                    "{option} is not among the options that this judge allows for {language}",
                    option=shown_name(option),
                    language=entry.title,
                )
            )
    return tuple(options)
