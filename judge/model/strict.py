"""The base of models that callers fill in."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError, model_validator
from pydantic_core import InitErrorDetails

from judge.model.messages import Message, msg
from judge.model.validation import InvalidValue

SHOWN_FINDINGS = 5


class StrictModel(BaseModel, extra="forbid"):
    """Refuses unknown fields, and suggests the nearest known one.

    It reports only the first few. Pydantic would keep an error of a kilobyte for each of a million.
    """

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_fields(cls, given: Any) -> Any:
        known = cls.__pydantic_fields__.keys()
        if not isinstance(given, dict) or given.keys() <= known:
            return given
        names = islice((shown_name(name) for name in given if name not in known), SHOWN_FINDINGS)
        errors = [
            InitErrorDetails(
                type="value_error", loc=(name,), input=None, ctx={"error": InvalidValue(unknown(name, known))}
            )
            for name in names
        ]
        raise ValidationError.from_exception_data(cls.__name__, errors)


def shown_name(name: object) -> str:
    """A caller's name for something, made short and valid Unicode."""
    return str(name)[:80].encode(errors="backslashreplace").decode()


def unknown(name: str, known: Collection[str]) -> Message:
    """Says that a name is none of the known ones, worded to follow it and a colon."""
    if nearest := get_close_matches(name, known, n=1):
        return msg("name_misspelt", "is unknown; did you mean {name}?", name=nearest[0])
    return msg("name_unknown", "is unknown; the names here are {names}", names=sorted(known))
