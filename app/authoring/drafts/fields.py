"""The fields of the editor's forms. Each is a text, read from the draft's files and written back to them.

A field keeps whatever is typed, valid or not. The package reader judges it when the draft is verified.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from app.authoring.drafts.programs import COMPARISON, comparison_of, mistake_of, set_comparison
from app.authoring.drafts.storage import Draft
from app.authoring.drafts.tree import Settings, as_list, as_mapping
from app.core.errors import Conflict, NotFound
from judge.model.messages import msg
from judge.packages.extras import EXTRAS, STARTER
from judge.packages.icpc.manifest import MANIFEST
from judge.packages.locales import LOCALE, UNSTATED
from judge.packages.quiz import QUESTIONS

FILE = "file:"
_MAX_SLUG_CHARS = 64


class Field(Protocol):
    def read(self, draft: Draft) -> str: ...

    def write(self, draft: Draft, value: str) -> None: ...


@dataclass(frozen=True)
class _File:
    path: str

    def read(self, draft: Draft) -> str:
        return draft.tree.text(self.path)

    def write(self, draft: Draft, value: str) -> None:
        """An emptied answer or text is removed, so that the reference or another locale takes its place."""
        is_optional = self.path.endswith((".ans", ".md")) or self.path.startswith(STARTER)
        if value or not is_optional or self.path.startswith(QUESTIONS):  # that file makes the draft a quiz
            draft.tree.write(self.path, value)
        else:
            draft.tree.remove(self.path)


@dataclass(frozen=True)
class _Key:
    """A key of a YAML file. An empty value removes it."""

    file: str
    keys: tuple[str, ...]
    show: Callable[[Any], str] = str
    parse: Callable[[str], object] = str.strip
    mistake: str = ""  # the program of the mistake in whose entry the keys are

    def read(self, draft: Draft) -> str:
        value = self._holder(draft).get(self.keys[-1])
        return self.show(value) if value else ""

    def write(self, draft: Draft, value: str) -> None:
        if value.strip():
            self._holder(draft)[self.keys[-1]] = self.parse(value)
        else:
            self._holder(draft).pop(self.keys[-1], None)
        draft.tree.write_settings(self.file)

    def _holder(self, draft: Draft) -> Settings:
        holder = mistake_of(draft.tree, self.mistake) if self.mistake else draft.tree.settings(self.file)
        for key in self.keys[:-1]:
            inner = holder.get(key)
            # A title or a hint may be one text for all locales.
            holder[key] = {UNSTATED: inner} if inner and isinstance(inner, str) else as_mapping(inner)
            holder = holder[key]
        return holder


class _Comparison:
    def read(self, draft: Draft) -> str:
        return " ".join(comparison_of(draft.tree))

    def write(self, draft: Draft, value: str) -> None:
        set_comparison(draft.tree, value.split())


class _Slug:
    def read(self, draft: Draft) -> str:
        return draft.slug

    def write(self, draft: Draft, value: str) -> None:
        if draft.based_on:
            raise Conflict(msg("draft_slug_fixed", "A published problem keeps its short name."))
        draft.slug = value.strip().lower()[: _MAX_SLUG_CHARS + 1]


def _scaled(number: object, power: int) -> str:
    with suppress(ArithmeticError):
        if abs((exact := Decimal(str(number))).adjusted()) < 20:
            return f"{exact.scaleb(power).normalize():f}"
    return str(number)


def _joined(items: object) -> str:
    return items if isinstance(items, str) else ", ".join(map(str, as_list(items)))


def _split(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split("[,，]", text))))


def _signature(function: object) -> str:
    given = as_mapping(function)
    name, parameters = given.get("name", ""), as_mapping(given.get("parameters"))
    listed = (each if kind == "json" else f"{each}: {kind}" for each, kind in parameters.items())
    return f"{name}({', '.join(listed)})" if "parameters" in given else str(name)


def _function(signature: str) -> Settings:
    """Reads a line such as `softmax(x: array, axis)`."""
    if not (match := re.fullmatch(r"(?:def )?([^(]*)\(([^()]*)\):?", signature.strip())):
        return {"name": signature.strip()}
    pairs = [each.partition(":") for each in _split(match[2])]
    parameters = {name.strip(): kind.strip() or "json" for name, _, kind in pairs}
    return {"name": match[1].strip(), "parameters": parameters}


class _Signature:
    """The function's name and parameters. Changing them keeps its driver."""

    _key = _Key(EXTRAS, ("function",), _signature, _function)

    def read(self, draft: Draft) -> str:
        return self._key.read(draft)

    def write(self, draft: Draft, value: str) -> None:
        driver = _Driver().read(draft)
        self._key.write(draft, value)
        _Driver().write(draft, driver)


class _Driver:
    def read(self, draft: Draft) -> str:
        return str(as_mapping(draft.tree.settings(EXTRAS).get("function")).get("driver") or "")

    def write(self, draft: Draft, value: str) -> None:
        if draft.tree.settings(EXTRAS).get("function"):
            _Key(EXTRAS, ("function", "driver"), parse=str).write(draft, value)


SETTINGS: dict[str, Field] = {
    "slug": _Slug(),
    "time_limit_ms": _Key(
        MANIFEST, ("limits", "time_limit"), lambda seconds: _scaled(seconds, 3), lambda ms: _scaled(ms, -3)
    ),
    "memory_limit_mb": _Key(MANIFEST, ("limits", "memory")),
    "output_limit_mb": _Key(MANIFEST, ("limits", "output")),
    "tags": _Key(MANIFEST, ("keywords",), _joined, _split),
    "credit": _Key(MANIFEST, ("source",)),
    "difficulty": _Key(EXTRAS, ("difficulty",)),
    "reveal": _Key(EXTRAS, ("reveal",)),
    "languages": _Key(EXTRAS, ("languages",), _joined, _split),
    "function": _Signature(),
    "driver": _Driver(),
    "input_file": _Key(EXTRAS, ("input_file",)),
    "output_file": _Key(EXTRAS, ("output_file",)),
    COMPARISON: _Comparison(),
}


def field_named(name: str) -> Field:
    if name in SETTINGS:
        return SETTINGS[name]
    if name.startswith(FILE):
        return _File(name.removeprefix(FILE))
    if match := re.fullmatch(rf"title\.({LOCALE})", name):
        return _Key(MANIFEST, ("name", match[1]))
    if match := re.fullmatch(rf"mistake\.(name|hint\.{LOCALE}):(.+)", name):
        return _Key(EXTRAS, tuple(match[1].split(".")), mistake=match[2])
    raise NotFound(msg("draft_field_missing", "A draft has no field {name!r}.", name=name[:200]))


def read_field(draft: Draft, name: str) -> str:
    return field_named(name).read(draft)


def change_field(draft: Draft, name: str, was: str, value: str) -> str:
    """Writes a field unless it has changed since it held `was`, and returns what it reads as now.

    Sending the same change twice is harmless, so a caller who got no answer may send it again.
    """
    field = field_named(name)
    current = field.read(draft)
    if value == current:
        return current
    field.write(draft, value)
    if current not in (was, stored := field.read(draft)):
        raise Conflict(
            msg("draft_field_changed", "Not saved: this was changed elsewhere since you last saw it.")
        )
    if name == "languages":  # an export also lists them in the format's own terms, which would linger
        _Key(MANIFEST, ("languages",)).write(draft, "")
    return stored


def titles_of(draft: Draft) -> dict[str, str]:
    name = draft.tree.settings(MANIFEST).get("name")
    given = {UNSTATED: name} if isinstance(name, str) else as_mapping(name)
    return {locale: str(title) for locale, title in given.items() if re.fullmatch(LOCALE, locale)}
