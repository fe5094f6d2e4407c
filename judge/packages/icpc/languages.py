"""The `languages` key of problem.yaml, to and from our own names of languages."""

from collections.abc import Sequence

from judge.languages import FAMILIES, LANGUAGES, language_named
from judge.model.messages import msg
from judge.model.problem import ProblemError

# The format's python3 says nothing of libraries or interpreters, so it allows every Python that we have.
_OURS = {
    code: [name for name, each in LANGUAGES.items() if code in each.icpc_codes]
    for family in FAMILIES.values()
    for code in family.icpc_codes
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
    return list(dict.fromkeys(code for name in languages for code in language_named(name).icpc_codes[:1]))
