"""Answers a failure in the form that its caller reads."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.auth import visitor
from app.core.failures import EXPECTED, explain
from app.web.view import View
from app.web.wording import for_a_person


async def answer_failure(request: Request, error: Exception) -> Response:
    """A page for a person, and JSON for any other caller."""
    view = View(request, None)
    wants_page = not view.path.startswith("/api/") and "text/html" in request.headers.get("accept", "")
    if wants_page or view.is_for_script:
        error = for_a_person(error, view.locale)
    failure = explain(request, error)
    if not wants_page:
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
