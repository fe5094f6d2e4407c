"""Answers a failure in the form that its caller reads."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse

from app.accounts.auth import visitor
from app.core.errors import Invalid, Unauthenticated
from app.core.failures import EXPECTED, describe_invalid, explain
from app.web.labels import field_labels
from app.web.view import View
from judge.model.messages import msg


async def answer_failure(request: Request, error: Exception) -> Response:
    """A page for a person, and JSON for any other caller."""
    view = View(request, None)
    if request.headers.get("x-requested-with") == "emberjudge":
        error = _for_a_reader(error, view.locale)
    failure = explain(request, error)
    if view.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return failure.as_json()
    if failure.status == 401:
        return RedirectResponse(
            "/login?" + urlencode({"next": view.here(lang=request.query_params.get("lang"))}), 303
        )
    with suppress(*EXPECTED):  # it may be the database that failed
        view = View(request, await visitor(request))
    response = view.page("failure.html", failure.status, status=failure.status, detail=failure.detail)
    response.headers.update(failure.headers)
    return response


def _for_a_reader(error: Exception, locale: str) -> Exception:
    """Rewords what the API says to programmers, since a page's script shows it to a person."""
    if isinstance(error, RequestValidationError):
        return Invalid(describe_invalid(error.errors(), field_labels(locale)))
    if isinstance(error, Unauthenticated):
        return Unauthenticated(msg("logged_out", "You are logged out. Reload the page and log in again."))
    return error
