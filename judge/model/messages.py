"""Refusals, reports and hints, kept as a code with parameters until the reader's locale is known."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel

Translate = Callable[[str, str], str]
"""Given a code and its English template, returns the reader's template."""


class Message(BaseModel, frozen=True):
    """A message carries its English, so that a stored one still reads once its code has left the source."""

    code: str
    template: str  # for `str.format`; always ours, never a user's text
    parameters: "dict[str, int | float | str | Message | list[str | Message]]" = {}

    def render(self, translate: Translate) -> str:
        def shown(value: object) -> object:
            if isinstance(value, list):
                return translate(_COMMA.code, _COMMA.template).join(str(shown(item)) for item in value)
            return value.render(translate) if isinstance(value, Message) else value

        if self.code == _IN_LOCALES:
            return str(self.parameters.get(translate(_LOCALE.code, _LOCALE.template), self.parameters["en"]))
        values = {name: shown(value) for name, value in self.parameters.items()}
        return translate(self.code, self.template).format_map(values)

    def __str__(self) -> str:
        return self.render(lambda _, english: english)

    def __hash__(self) -> int:
        return hash(str(self))


Parameter = int | float | str | PurePath | Message | Sequence[str | Message]


def msg(code: str, template: str, /, **parameters: Parameter) -> Message:
    """A message. Give `code` and `template` as literals, since the catalogue is checked against them."""
    return Message.model_construct(
        code=code,
        template=template,
        parameters={name: _storable(value) for name, value in parameters.items()},
    )


def in_locales(en: str, **others: str) -> Message:
    """A message that a problem's author wrote, in English and in any other locales."""
    return Message(code=_IN_LOCALES, template="{en}", parameters={"en": en, **others})


class MessageError(Exception):
    """An error that a user will read."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def _storable(value: Parameter) -> Any:
    """A parameter may quote what is refused, which need not be valid Unicode."""
    if isinstance(value, str | PurePath):
        return str(value).encode(errors="backslashreplace").decode()
    return [_storable(item) for item in value] if isinstance(value, Sequence) else value


_COMMA = msg("list_separator", ", ")
_LOCALE = msg("reader_locale", "en")
_IN_LOCALES = "in_locales"
