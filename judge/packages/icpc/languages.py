"""The `languages` key of problem.yaml, to and from our own names of languages."""

from collections.abc import Sequence

from judge.model.messages import msg
from judge.model.problem import ProblemError

_PYTHONS = ("python", "python-plain", "python-science", "pytorch", "pypy")
# The format's python3 says nothing of libraries or interpreters, so it allows every Python that we have.
_OURS = {
    "python3": _PYTHONS,
    "python3numpy": _PYTHONS,
    "python": _PYTHONS,
    "c": ("c",),
    "cpp": ("cpp",),
    "java": ("java",),
}


def languages_from(codes: Sequence[str]) -> tuple[str, ...]:
    """Our languages for the format's codes. None at all stands for every language."""
    if not codes or "all" in codes:
        return ()
    if ours := tuple(dict.fromkeys(name for code in codes for name in _OURS.get(code, ()))):
        return ours
    raise ProblemError(
        msg(
            "languages_all_foreign",
            "problem.yaml: languages allows none that is judged here; those are {known}",
            known=list(_OURS),
        )
    )


def codes_for(languages: Sequence[str]) -> list[str]:
    """The nearest that the format can say, for other judges."""
    found = (next((code for code, ours in _OURS.items() if name in ours), None) for name in languages)
    return list(dict.fromkeys(filter(None, found)))
