"""Tells which fields and cases a remark of the reader or of verification is about.

A message keeps its parameters, and those hold the names of the cases, programs and files that it speaks of.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from app.authoring.drafts.cases import cases_of, names_of
from app.authoring.drafts.fields import FILE
from app.authoring.drafts.programs import Role, files_of, mistakes_of
from app.authoring.drafts.tree import Tree
from judge.model.messages import Message, MessageError, msg
from judge.packages.extras import EXTRAS
from judge.packages.icpc.manifest import MANIFEST

CASE, MISTAKE = "case:", "mistake:"

_MOST_PLACES = 20
_BY_CODE = {
    "time_limit_too_low": "time_limit_ms",
    "time_limit_underivable": "time_limit_ms",
    "too_slow_for_limit": "time_limit_ms",
    "memory_limit_too_low": "memory_limit_mb",
    "package_lacks_statement": "statement",
    "image_not_found": "statement",
    "package_lacks_cases": "cases",
    "generator_failed": Role.GENERATOR,
    "generator_line_invalid": Role.GENERATOR,
    "generator_repeats_name": Role.GENERATOR,
    "generated_input_invalid": Role.GENERATOR,
    "checker_fails_on_answer": Role.CHECKER,
    "unverified_no_solution": Role.REFERENCE,
    "draft_lacks_reference": Role.REFERENCE,
}
_BY_KEY = {
    "limits.time_limit": "time_limit_ms",
    "limits.memory": "memory_limit_mb",
    "limits.output": "output_limit_mb",
    "function": "function",
    "input_file": "input_file",
    "output_file": "output_file",
    "checker": Role.CHECKER,
    "interactor": Role.CHECKER,
}
_PROGRAM_LABELS = {
    Role.REFERENCE: msg("label_reference", "the reference"),
    Role.GENERATOR: msg("label_generator", "the generator"),
    Role.VALIDATOR: msg("label_validator", "the input validator"),
}


class PlaceFinder:
    """A place is a field's name, a program's role, `case:PATH`, `mistake:PROGRAM` or `file:PATH`."""

    def __init__(self, tree: Tree) -> None:
        self._by_name = {path: FILE + path for path in tree.entries}
        for case in cases_of(tree):
            self._by_name |= dict.fromkeys([f"data/{case}.in", f"data/{case}.ans"], CASE + case)
        with suppress(MessageError):  # emberjudge.yaml cannot be read, which is then the finding
            self._by_name |= dict(_named_parts(tree))

    def of(self, message: Message) -> list[str]:
        places = dict.fromkeys(self._within(message))
        # A file of settings is named only for want of the field.
        exact = [place for place in places if place not in (FILE + MANIFEST, FILE + EXTRAS)]
        return [*(exact or places)][:_MOST_PLACES]

    def _within(self, value: object) -> Iterator[str]:
        if isinstance(value, Message):
            if value.code in _BY_CODE:
                yield str(_BY_CODE[value.code])
            if value.code.startswith("time_limit_") and MANIFEST in value.parameters.values():
                yield "time_limit_ms"
            yield from self._within(list(value.parameters.values()))
        elif isinstance(value, list):
            for item in value:
                yield from self._within(item)
        elif isinstance(value, str):
            key = "function" if value.startswith("function.") else value
            if place := self._by_name.get(key) or _BY_KEY.get(key):
                yield str(place)


class Labels:
    """What the editor calls its cases and programs, whose paths an author there has never typed."""

    def __init__(self, tree: Tree) -> None:
        self._by_name: dict[str, Message] = {}
        with suppress(MessageError):
            self._by_name = dict(_labelled_parts(tree))

    def put_into(self, value: Any) -> Any:
        """A message, or a parameter of one, with labels in place of paths."""
        if isinstance(value, Message):
            parameters = {name: self.put_into(each) for name, each in value.parameters.items()}
            return value.model_copy(update={"parameters": parameters})
        return list(map(self.put_into, value)) if isinstance(value, list) else self._by_name.get(value, value)


def _labelled_parts(tree: Tree) -> Iterator[tuple[str, Message]]:
    for case, name in names_of(tree).items():
        folder = case.partition("/")[0]
        number = name.removeprefix(f"{folder}/")
        if folder == "sample":
            label = msg("label_sample", "sample {name}", name=number)
        else:
            label = msg("label_hidden_case", "hidden case {name}", name=number)
        yield f"{folder}/{number}", label
        yield f"data/{case}.in", msg("label_input", "the input of {case}", case=label)
        yield f"data/{case}.ans", msg("label_answer", "the answer of {case}", case=label)
    for role, label in _PROGRAM_LABELS.items():
        if len(paths := files_of(tree, role)) == 1:  # among several files, the path tells which
            yield from ((name, label) for name in (paths[0], paths[0].partition("/")[2]))


def _named_parts(tree: Tree) -> Iterator[tuple[str, str]]:
    for path in tree.under("submissions"):
        yield path.removeprefix("submissions/"), FILE + path
    for path in files_of(tree, Role.REFERENCE):
        yield path.removeprefix("submissions/"), Role.REFERENCE
    for path in files_of(tree, Role.VALIDATOR):
        name = path.split("/")[1]
        yield from ((each, Role.VALIDATOR) for each in (name, f"{name}.py"))
    for entry, programs in mistakes_of(tree):
        for number, _ in enumerate(programs, 1):
            name = str(entry.get("name"))
            yield from ((each, MISTAKE + programs[0]) for each in (name, f"{name} ({number})"))
    yield from ((name, CASE + case) for case, name in names_of(tree).items())
