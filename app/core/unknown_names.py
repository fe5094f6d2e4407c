"""Refuses query parameters and body fields that a route does not know, since ignoring one misleads."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from fastapi import Depends, Request
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute
from pydantic import BaseModel

from app.core.errors import Invalid
from app.core.failures import SHOWN_FINDINGS, about, invalid_request
from judge.model.messages import Message, msg
from judge.model.strict import shown_name, unknown


class _NoBody(BaseModel):
    pass


async def _refuse_unknown_names(request: Request) -> None:
    route: APIRoute = request.scope["route"]
    findings: list[Message] = []
    if request.scope["query_string"]:
        findings += islice(_in_query(request, route.dependant), SHOWN_FINDINGS)
    reads_own_body = "requestBody" in (route.openapi_extra or ())
    if not reads_own_body and "json" in request.headers.get("content-type", "").lower():
        kind = route.body_field.field_info.annotation if route.body_field else _NoBody
        with suppress(ValueError, RecursionError):  # what is not JSON has no fields
            findings += islice(_in_json(await request.json(), kind, ""), SHOWN_FINDINGS)
    if findings:
        raise Invalid(invalid_request(findings))


# For a router. It runs before pydantic, which would make a finding for each of a million unknown fields.
NO_UNKNOWN_NAMES = Depends(_refuse_unknown_names)


def _in_query(request: Request, dependant: Dependant) -> Iterator[Message]:
    kinds = {"lang": str, **dict(_query_parameters(dependant))}
    for name, count in Counter(name for name, _ in request.query_params.multi_items()).items():
        if name not in kinds:
            yield _unknown("", name, kinds)
        elif count > 1 and not any(get_origin(each) in (list, set) for each in _alternatives(kinds[name])):
            yield about(name, msg("parameter_repeated", "may be given only once"))


def _query_parameters(dependant: Dependant) -> Iterator[tuple[str, Any]]:
    for field in dependant.query_params:
        yield field.alias, field.field_info.annotation
    for inner in dependant.dependencies:
        yield from _query_parameters(inner)


def _in_json(value: object, kind: Any, place: str) -> Iterator[Message]:
    """Follows `value` as far as `kind` leaves no doubt about which model it should match."""
    form = list if isinstance(value, list) else dict
    fitting = [each for each in _alternatives(kind) if _form_of(each) is form]
    if len(fitting) != 1 or not isinstance(value, list | dict):
        return
    fields, arguments = _fields(fitting[0]), get_args(fitting[0])
    if fields is None and not arguments:
        return
    entries: Iterable[tuple[Any, object]] = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in entries:
        if fields is not None and key not in fields:
            yield _unknown(place, key, fields)
        elif isinstance(inner, list | dict):
            yield from _in_json(inner, arguments[-1] if fields is None else fields[key], f"{place}{key}.")


def _alternatives(kind: Any) -> list[Any]:
    origin = get_origin(kind)
    if origin is Annotated:
        return _alternatives(get_args(kind)[0])
    if origin in (Union, UnionType):
        return [each for member in get_args(kind) for each in _alternatives(member)]
    return [kind]


def _form_of(kind: Any) -> object:
    return dict if _is_model(kind) else get_origin(kind) or kind


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _fields(kind: Any) -> dict[str, Any] | None:
    return _model_fields(kind) if _is_model(kind) else None


@functools.cache
def _model_fields(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _unknown(place: str, name: str, known: Collection[str]) -> Message:
    name = shown_name(name)
    no_body = msg("name_without_body", "is unknown; this call takes no body")
    return about(place + name, unknown(name, known) if known else no_body)
