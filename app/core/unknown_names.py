"""Refuses query parameters that a route does not know, and a body where it takes none.

Ignoring them would mislead. A body's unknown fields are refused by its model, which must be a `StrictModel`.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import get_args, get_origin

from fastapi import Depends, Request
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute

from app.core.errors import Invalid
from app.core.failures import about, invalid_request
from judge.model.messages import Message, msg
from judge.model.strict import SHOWN_FINDINGS, shown_name, unknown

_NO_BODY = msg("name_without_body", "is unknown; this call takes no body")


async def _refuse_unknown_names(request: Request) -> None:
    route: APIRoute = request.scope["route"]
    findings = (
        list(islice(_in_query(request, route), SHOWN_FINDINGS)) if request.scope["query_string"] else []
    )
    takes_body = route.body_field or "requestBody" in (route.openapi_extra or ())
    if not takes_body and "json" in request.headers.get("content-type", "").lower():
        with suppress(ValueError, RecursionError):  # what is not JSON has no fields
            if isinstance(fields := await request.json(), dict):
                findings += (about(shown_name(name), _NO_BODY) for name in islice(fields, SHOWN_FINDINGS))
    if findings:
        raise Invalid(invalid_request(findings))


NO_UNKNOWN_NAMES = Depends(_refuse_unknown_names)


def _in_query(request: Request, route: APIRoute) -> Iterator[Message]:
    is_list = {"lang": False, **dict(_query_parameters(route.dependant))}
    for name, count in Counter(shown_name(name) for name, _ in request.query_params.multi_items()).items():
        if name not in is_list:
            yield about(name, unknown(name, is_list))
        elif count > 1 and not is_list[name]:
            yield about(name, msg("parameter_repeated", "may be given only once"))


def _query_parameters(dependant: Dependant) -> Iterator[tuple[str, bool]]:
    for field in dependant.query_params:
        kind = field.field_info.annotation
        yield field.alias, list in map(get_origin, (kind, *get_args(kind)))
    for inner in dependant.dependencies:
        yield from _query_parameters(inner)
