"""Other judges' checkers, as programs of ours."""

from judge.checking.conventions import declaration
from judge.checking.testlib import follows_testlib, is_patched_for_hustoj
from judge.languages import FAMILIES, language_named
from judge.model.messages import msg
from judge.model.problem import ProblemError, Source
from judge.packages.foreign import CHECKER_NOT_EXPORTED
from judge.packages.other_judges.conversion import family_named
from judge.packages.package import Package, prefix_errors
from judge.packages.programs import ProgramReader
from judge.packages.rules import check_checker
from judge.packages.tree import File


def read_checker(package: Package, name: str, convention: str = "") -> Source:
    """The checker in a file. Without a convention, it follows testlib's or the ICPC format's."""
    with prefix_errors(name):
        source = ProgramReader(package, {}).read(name)
    if follows_testlib(source) and convention in ("", "hustoj"):
        # Exports carry testlib's checkers under the name of HUSTOJ's own, so the library's order counts.
        convention = "hustoj" if is_patched_for_hustoj(source) else ""
    if convention:
        comment = "#" if language_named(source.language).is_python else "//"
        text = f"{source.text.rstrip()}\n\n{comment} {declaration(convention)}\n"
        source = source.model_copy(update={"files": source.files | {source.entry: text}})
    return check_checker(source, name)


def checker_from_text(package: Package, code: str, language: str, convention: str) -> Source:
    if (family := family_named(language)) not in FAMILIES:
        raise ProblemError(
            msg(
                "checker_in_other_language",
                "the checker is in {language}, which this judge does not know",
                language=language[:40],
            )
        )
    if not code.strip():
        raise ProblemError(CHECKER_NOT_EXPORTED)
    name = f"checker/{language_named(family).entry}"
    package.add(name, File.of(code.encode()))
    return read_checker(package, name, convention)
