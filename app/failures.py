"""Turns exceptions into answers with a `detail` that names the cause."""

import errno
import re
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
import structlog
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.errors import Refusal
from judge.problem import ProblemError

EXPECTED = (
    *(Refusal, ProblemError, RequestValidationError, HTTPException, ClientDisconnect),
    *(sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.InternalError, sa.exc.TimeoutError, OSError),
)
_SHOWN_ERRORS = 5
_SHOWN_CHARACTERS = 4000
_WRONG_FORM = ("string_type", "dict_type")
_UNION_MEMBER = re.compile(r"constrained-str$|dict\[|function-\w+\[")

log = structlog.get_logger()


def explain(request: Request, error: Exception) -> tuple[int, str, dict[str, str]]:
    """The status, detail and headers for one of the EXPECTED exceptions."""
    status, detail, headers = _explain(request, error)
    # A detail may quote what it refuses, which need not be valid Unicode, or short.
    return status, detail[:_SHOWN_CHARACTERS].encode(errors="backslashreplace").decode(), headers


def describe_invalid(errors: Sequence[Any]) -> str:
    """Pydantic's findings, without the values: those may be passwords."""
    lines = []
    places = [(_place(error), error) for error in errors[: 2 * _SHOWN_ERRORS]]
    # A text may be a string or an object. Only the complaint about the form that was given is of use.
    judged = [place for place, error in places if error["type"] not in _WRONG_FORM]
    for place, error in places:
        if error["type"] in _WRONG_FORM and any(other[: len(place)] == place for other in judged):
            continue
        if error["type"] == "json_invalid":
            lines.append(f"The body is not valid JSON: {error['ctx']['error']} at character {place[0]}")
        elif not place and isinstance(error.get("input"), bytes):
            lines.append("The body must be JSON, sent with `Content-Type: application/json`")
        else:
            lines.append(f"{'.'.join(place) or 'body'}: {error['msg']}")
    return "; ".join(lines[:_SHOWN_ERRORS])


def _place(error: Any) -> list[str]:
    parts = [str(part) for part in error["loc"]]
    inside = parts[1:] if parts[:1] in (["body"], ["query"], ["path"]) else parts
    return [part for part in inside if not _UNION_MEMBER.match(part)]


def _explain(request: Request, error: Exception) -> tuple[int, str, dict[str, str]]:
    match error:
        case Refusal():
            headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
            if error.retry_after_s:
                headers["Retry-After"] = str(error.retry_after_s)
            return error.status, error.detail, headers
        case ProblemError():
            return 422, str(error), {}
        case RequestValidationError():
            return 422, describe_invalid(error.errors()), {}
        case HTTPException(status_code=400) if isinstance(
            error.__cause__, UnicodeError | RecursionError | ValueError
        ):
            cause = (
                "it is nested too deeply" if isinstance(error.__cause__, RecursionError) else error.__cause__
            )
            return 400, f"The body is not valid JSON: {cause}", {}
        case HTTPException():
            return error.status_code, error.detail, dict(error.headers or {})
        case ClientDisconnect():
            return 400, "The request was cut short.", {}
    log.error("storage failed", path=request.url.path, exc_info=error)
    is_full = "full" in str(error) or "No space" in str(error) or getattr(error, "errno", 0) == errno.EDQUOT
    cause = "The server's disk is full" if is_full else "The server cannot reach or write its storage"
    return 503, f"{cause}. Try again later.", {"Retry-After": "10"}
