"""Where a draft keeps each of its programs, and what else changes when one is added or removed."""

import posixpath
from enum import StrEnum
from itertools import count
from pathlib import Path

from app.authoring.drafts.tree import Settings, Tree, as_list, as_mapping
from app.core.errors import Conflict, NotFound
from judge.authoring.scaffold import ExampleKind
from judge.authoring.seeds import SEED
from judge.checking.testlib import TESTLIB
from judge.kit import KIT
from judge.languages import language_named
from judge.model.messages import msg
from judge.packages.extras import EXTRAS
from judge.packages.icpc.programs import CHECKER, GENERATORS, VALIDATORS
from judge.packages.programs import family_of
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

COMPARISON = "comparison"

_ARGUMENTS = "output_validator_args"
_GROUP_FILES = "data/secret/test_group.yaml", "data/sample/test_group.yaml"


class Role(StrEnum):
    REFERENCE = "reference"
    CHECKER = "checker"
    VALIDATOR = "validator"
    GENERATOR = "generator"
    MISTAKE = "mistake"


_STEMS = {
    Role.REFERENCE: "submissions/accepted/reference",
    Role.CHECKER: f"{CHECKER}/checker",
    Role.VALIDATOR: f"{VALIDATORS}/validate",
    Role.GENERATOR: f"{GENERATORS}/generate",
}


def files_of(tree: Tree, role: Role) -> list[str]:
    """The files that an author would edit, without the libraries beside them."""
    paths = tree.under(posixpath.dirname(_STEMS[role]))
    if role is Role.REFERENCE:
        named = str(tree.settings(EXTRAS).get("reference", ""))
        return [named] if named in tree else tree.under(named) or paths[:1]
    return [path for path in paths if path != SEED and posixpath.basename(path) not in (KIT, TESTLIB)]


def mistakes_of(tree: Tree) -> list[tuple[Settings, list[str]]]:
    """Each mistake's entry in emberjudge.yaml, with its programs. Those made by `replace` have no file."""
    entries = map(as_mapping, as_list(tree.settings(EXTRAS).get("mistakes")))
    return [
        (entry, [str(each["file"]) for each in as_list(entry.get("variants")) if "file" in as_mapping(each)])
        for entry in entries
    ]


def mistake_of(tree: Tree, program: str) -> Settings:
    for entry, programs in mistakes_of(tree):
        if program in programs:
            return entry
    raise NotFound(msg("draft_mistake_missing", "This mistake has been removed from the draft."))


def add_program(tree: Tree, role: Role, language: str, taken: set[str]) -> str:
    """Adds a program to start from, and returns its path.

    A mistake starts as a copy of the reference, under a name that is not `taken`.
    """
    reference = files_of(tree, Role.REFERENCE)
    if role is Role.MISTAKE:
        if len(reference) == 1 and (family := family_of(reference[0])):
            return _add_mistake(tree, family, tree.text(reference[0]), taken)
        return _add_mistake(tree, language, _starter(tree, Role.REFERENCE, language), taken)
    if existing := files_of(tree, role):
        raise Conflict(msg("draft_program_exists", "The draft has {path} already.", path=existing[0]))
    path = _STEMS[role] + language_named(language).endings[0]
    tree.write(path, _starter(tree, role, language))
    if role is Role.CHECKER:
        set_comparison(tree, [])  # the checker would get these flags as arguments
    return path


def remove_files(tree: Tree, path: str) -> None:
    """Removes a file or a folder, and what the settings say of it."""
    had_checker = bool(tree.under(CHECKER))
    for each in tree.under(path) or [path]:
        tree.file(each)
        tree.remove(each)
    if had_checker and not tree.under(CHECKER):
        set_comparison(tree, ["case_sensitive"])
    if not path.startswith("submissions/"):
        return
    extras = tree.settings(EXTRAS)
    if extras.get("reference") == path:
        del extras["reference"]
    for entry, programs in mistakes_of(tree):
        if path in programs:
            entry["variants"] = [each for each in entry["variants"] if as_mapping(each).get("file") != path]
            if not entry["variants"]:
                extras["mistakes"].remove(entry)
    tree.write_settings(EXTRAS)


def comparison_of(tree: Tree) -> list[str]:
    """The flags by which the first hidden cases are compared, or their checker's arguments."""
    groups = [path for path in tree.under("data/secret") if path.endswith("/test_group.yaml")]
    stated = (_flags(tree, path) for path in (_GROUP_FILES[0], *groups, _GROUP_FILES[1]))
    return next((flags for flags in stated if flags is not None), [])


def set_comparison(tree: Tree, flags: list[str]) -> None:
    """Groups and cases that were compared in a way of their own stay so."""
    usual = comparison_of(tree)
    for path in {*_GROUP_FILES, *(path for path in tree.under("data") if path.endswith(".yaml"))}:
        own = _flags(tree, path)
        if own == usual or (own is None and path in _GROUP_FILES):
            tree.settings(path)[_ARGUMENTS] = flags
            tree.write_settings(path)


def _flags(tree: Tree, path: str) -> list[str] | None:
    if (given := tree.settings(path).get(_ARGUMENTS)) is None:
        return None
    return given.split() if isinstance(given, str) else list(map(str, given))


def _add_mistake(tree: Tree, language: str, source: str, taken: set[str]) -> str:
    """Its name is unlike those of taught mistakes, which may be added while the draft is open."""
    names = taken | {str(entry.get("name")) for entry, _ in mistakes_of(tree)}
    candidates = ((f"wrong-{number}", f"submissions/rejected/wrong-{number}") for number in count(1))
    ending = language_named(language).endings[0]
    name, path = next(
        (name, stem + ending) for name, stem in candidates if name not in names and stem + ending not in tree
    )
    tree.write(path, source)
    extras = tree.settings(EXTRAS)
    extras["mistakes"] = [*as_list(extras.get("mistakes")), {"name": name, "variants": [{"file": path}]}]
    tree.write_settings(EXTRAS)
    return path


def _starter(tree: Tree, role: Role, language: str) -> str:
    function = as_mapping(tree.settings(EXTRAS).get("function"))
    if language != DEFAULT_LANGUAGE:
        return language_named(language).skeleton
    if role is Role.REFERENCE:
        parameters = ", ".join(as_mapping(function.get("parameters")))
        return f"def {function.get('name')}({parameters}):\n    ...\n" if function else ""
    if role is Role.CHECKER:
        return Path(__file__).with_name("checker.py.txt").read_text("utf-8")
    example = ExampleKind.FUNCTION if function else ExampleKind.INTEGER
    return (example.folder / f"{_STEMS[role]}.py").read_text("utf-8")
