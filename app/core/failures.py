"""Turns exceptions into answers: a status, a `code` for programs and a `detail` in the caller's locale."""

import errno
import functools
import re
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
import structlog
from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.core.bounds.bodies import body_too_large
from app.core.errors import Refusal
from app.core.locale import locale_of
from app.core.translation import translate
from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.model.strict import SHOWN_FINDINGS
from judge.model.validation import describe_finding

_STORAGE_ERRORS = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    sa.exc.InternalError,
    sa.exc.TimeoutError,
    OSError,
)
EXPECTED = (Refusal, ProblemError, RequestValidationError, HTTPException, ClientDisconnect, *_STORAGE_ERRORS)
_SHOWN_CHARACTERS = 4000
_WRONG_FORM = ("string_type", "dict_type")
_UNION_MEMBER = re.compile(r"constrained-str$|dict\[|function-\w+\[")
_POSTGRES_DISK_FULL = "53100"

log = structlog.get_logger()

_Cause = tuple[int, Message, Mapping[str, str]]


@dataclass(frozen=True)
class Explanation:
    status: int
    code: str
    detail: str
    headers: dict[str, str]

    def as_json(self) -> JSONResponse:
        return JSONResponse({"detail": self.detail, "code": self.code}, self.status, self.headers)


def explain(request: Request, error: Exception) -> Explanation:
    """What to tell the caller about an exception."""
    status, message, headers = _cause_of(request, error)
    detail = translate(message, locale_of(request))
    # A detail may quote what it refuses, which need not be valid Unicode, or short.
    shown = detail[:_SHOWN_CHARACTERS].encode(errors="backslashreplace").decode()
    return Explanation(status, message.code, shown, dict(headers))


def describe_invalid(errors: Sequence[Any]) -> Message:
    """Pydantic's findings as one message."""
    findings = []
    located = [(_path_of(error), error) for error in errors[: 2 * SHOWN_FINDINGS]]
    # A text may be a string or an object. Only the complaint about the form that was given is of use.
    judged = [path for path, error in located if error["type"] not in _WRONG_FORM]
    for path, error in located:
        if error["type"] in _WRONG_FORM and any(other[: len(path)] == path for other in judged):
            continue
        if error["type"] == "json_invalid":
            return _not_json(msg("json_syntax", "the fault is at character {position}", position=path[0]))
        if not path and isinstance(error.get("input"), bytes):
            return msg("body_not_json", "The body must be JSON, sent with `Content-Type: application/json`")
        findings.append(about(".".join(path) or "body", describe_finding(error)))
    return invalid_request(findings)


def about(name: str, cause: Message) -> Message:
    """A finding about one field or parameter."""
    return msg("field_finding", "{name}: {cause}", name=name, cause=cause)


def invalid_request(findings: Sequence[Message]) -> Message:
    def join(first: Message, second: Message) -> Message:
        return msg("two_findings", "{first}; {second}", first=first, second=second)

    return msg("invalid_request", "{findings}", findings=functools.reduce(join, findings[:SHOWN_FINDINGS]))


def _path_of(error: Any) -> list[str]:
    parts = [str(part) for part in error["loc"]]
    inside = parts[1:] if parts[:1] in (["body"], ["query"], ["path"]) else parts
    return [part for part in inside if not _UNION_MEMBER.match(part)]


def _not_json(cause: Message) -> Message:
    return msg("invalid_json", "The body is not valid JSON: {cause}", cause=cause)


def _cause_of(request: Request, error: Exception) -> _Cause:
    match error:
        case Refusal():
            headers = {"WWW-Authenticate": "Bearer"} if error.status == 401 else {}
            if error.retry_after_s:
                headers["Retry-After"] = str(error.retry_after_s)
            return error.status, error.message, headers
        case ProblemError():
            return 422, error.message, {}
        case RequestValidationError():
            return 422, describe_invalid(error.errors()), {}
        case HTTPException(__cause__=Refusal() | ClientDisconnect() as cause):
            return _cause_of(request, cause)  # FastAPI wraps whatever is raised while it reads a body
        case HTTPException():
            return error.status_code, _framework_refusal(request, error), error.headers or {}
        case ClientDisconnect():
            return 400, msg("request_cut_short", "The request was cut short."), {}
    if not isinstance(error, _STORAGE_ERRORS):
        return 500, cause_of_failure(error), {}
    log.error("storage failed", path=request.url.path, exc_info=error)
    return 503, cause_of_failure(error), {"Retry-After": "10"}


def cause_of_failure(error: Exception) -> Message:
    """What to tell a user about an exception that is no refusal."""
    if not isinstance(error, _STORAGE_ERRORS):
        return msg("server_error", "The server failed. Its log has the cause.")
    if _is_disk_full(error):
        return msg("disk_full", "The server's disk is full. Try again later.")
    return msg("storage_failed", "The server cannot reach or write its storage. Try again later.")


def _framework_refusal(request: Request, error: HTTPException) -> Message:
    match error.status_code, error.__cause__:
        case 404, _:
            return msg("no_such_address", "There is nothing at this address.")
        case 405, _:
            return msg("method_not_allowed", "This address does not take {method}.", method=request.method)
        case 413, _:
            return body_too_large(request.scope).message
        case 400, RecursionError():
            return _not_json(msg("json_too_deep", "it is nested too deeply"))
        case 400, UnicodeError():
            return _not_json(msg("json_not_utf8", "it is not UTF-8"))
        case 400, ValueError():
            return _not_json(msg("json_long_number", "a number has too many digits"))
    return msg("request_malformed", "The request cannot be read: {cause}", cause=error.detail)


def _is_disk_full(error: Exception) -> bool:
    cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
    return (
        getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL
    )
