"""A failure, as a browser should get it."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.auth import visitor
from app.failures import EXPECTED, Explanation
from app.web.view import View


async def answer_browser(request: Request, failure: Explanation) -> Response | None:
    """A page for a person. None for any other caller, a page's script included."""
    view = View(request, None)
    if view.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return None
    if failure.status == 401:
        return RedirectResponse(
            "/login?" + urlencode({"next": view.here(lang=request.query_params.get("lang"))}), 303
        )
    with suppress(*EXPECTED):  # it may be the database that failed
        view = View(request, await visitor(request))
    response = view.page("failure.html", failure.status, status=failure.status, detail=failure.detail)
    response.headers.update(failure.headers)
    return response
