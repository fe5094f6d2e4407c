"""Answers a failure in the form that its caller reads."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.auth import admission_of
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
        view = View(request, (await admission_of(request)).user)
    if view.lab and view.lab.obstacle is None and view.path in ("/", "/exams"):
        return RedirectResponse(f"/exams/{view.lab.seat.slug}", 303)
    template = "exams/lab.html" if view.lab and view.user and failure.status == 403 else "failure.html"
    response = view.page(template, failure.status, status=failure.status, detail=failure.detail)
    response.headers.update(failure.headers)
    return response
