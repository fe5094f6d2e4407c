"""Supplies emberkit.py to the programs that import it. A stored problem holds no copy, and an export does."""

from pathlib import Path

from judge.model.problem import Source, Validator
from judge.sandbox.runtimes import Runtime

KIT = "emberkit.py"

_TEXT = Path(__file__).with_name(KIT).read_text("utf-8")
_MAIN = "__main__.py"


def with_kit(source: Source) -> Source:
    """The program with the kit beside it, if it imports the kit and brings no copy of its own."""
    if KIT in source.files or not _imports_kit(source):
        return source
    return source.model_copy(update={"files": source.files | {KIT: _TEXT}})


def without_kit(source: Source) -> Source:
    """The program as it is stored. A copy that differs from ours stays, and is the one that it imports."""
    files = {name: text for name, text in source.files.items() if (name, text) != (KIT, _TEXT)}
    return source.model_copy(update={"files": files})


def standalone_validator(validator: Validator) -> Validator:
    """The validator as it is exported. One file that needs the kit becomes a folder, with the kit in it."""
    source = with_kit(validator.source)
    if source.files.keys() != {validator.name, KIT}:
        return Validator(name=validator.name, source=source)
    # With an __init__.py beside it, problemtools would start that file.
    files = {_MAIN: source.text, KIT: source.files[KIT]}
    folder = source.model_copy(update={"entry": _MAIN, "files": files})
    return Validator(name=validator.name.removesuffix(".py"), source=folder)


def stored_validator(validator: Validator) -> Validator:
    """Undoes `standalone_validator`."""
    source, name = without_kit(validator.source), f"{validator.name}.py"
    if source.files != {_MAIN: source.text} or not _imports_kit(source):
        return Validator(name=validator.name, source=source)
    return Validator(
        name=name, source=source.model_copy(update={"entry": name, "files": {name: source.text}})
    )


def _imports_kit(source: Source) -> bool:
    return any(
        "emberkit" in text and "emberkit" in Runtime.imports_of(text) for text in source.files.values()
    )
