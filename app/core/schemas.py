"""Pieces that the API's schemas share."""

from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import AfterValidator, BaseModel, Field

from app.core.database import MAX_ID
from app.core.translation import translate
from judge.model.messages import msg
from judge.model.problem import MAX_SOURCE_BYTES
from judge.model.results import Hint
from judge.model.validation import InvalidValue, within

Item = TypeVar("Item")

PAGE_SIZE = 50
PageSize = Annotated[int, Query(ge=1, le=1000, description="How many items to return at most.")]
TextFilter = Annotated[str, Query(max_length=200, pattern=r"^[^\x00]*$")]  # PostgreSQL's text holds no NUL
IdCursor = Annotated[int | None, Query(ge=0, le=MAX_ID, description="The `next` of the page before.")]


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = None

    @classmethod
    def of(cls, found: Sequence[Item], limit: int, cursor_of: Callable[[Item], object]) -> "Page[Item]":
        """`found` comes from a query for one more than `limit`, which shows whether there is a next page."""
        return cls(
            items=list(found[:limit]), next=str(cursor_of(found[limit - 1])) if found[limit:] else None
        )


class Failure(BaseModel):
    detail: str = Field(description="The cause, for people, in the caller's locale.")
    code: str = Field(description="The cause, for programs. It is the same in every locale.")


class HintView(BaseModel):
    text: str
    mistake: str | None
    mistakes: list[str] = Field(description="Every known mistake that it speaks of. `mistake` is the first.")

    @classmethod
    def of(cls, hint: Hint | None, locale: str) -> "HintView | None":
        if hint is None:
            return None
        return cls(text=translate(hint.text, locale), mistake=hint.mistake, mistakes=hint.mistakes)


def _not_blank(source: str) -> str:
    if not source.lstrip("\ufeff").strip():
        raise InvalidValue(msg("source_blank", "is empty"))
    return source


Source = Annotated[str, within(MAX_SOURCE_BYTES), AfterValidator(_not_blank)]
Word = Annotated[str, within(1024)]


def raw_body(media_type: str) -> dict[str, object]:
    """Documents a route that reads the request's bytes itself, whatever type they are said to have."""
    binary = {"schema": {"type": "string", "format": "binary"}}
    content = {media_type: binary, "application/octet-stream": binary}
    return {"requestBody": {"required": True, "content": content}}
