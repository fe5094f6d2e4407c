"""A failure, as a browser should get it."""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from app.accounts.auth import visitor
from app.failures import EXPECTED
from app.web.refusals import reword
from app.web.view import View


async def answer_browser(
    request: Request, status: int, detail: str, headers: dict[str, str]
) -> Response | None:
    """A page for a person, and JSON in their locale for a page's script. None for any other caller."""
    view = View(request, None)
    if request.headers.get("x-requested-with") == "emberjudge":
        return JSONResponse({"detail": reword(detail, view.locale)}, status, headers)
    if view.path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return None
    if status == 401:
        return RedirectResponse(
            "/login?" + urlencode({"next": view.here(lang=request.query_params.get("lang"))}), 303
        )
    with suppress(*EXPECTED):  # it may be the database that failed
        view = View(request, await visitor(request))
    response = view.page("failure.html", status, status=status, detail=reword(detail, view.locale))
    response.headers.update(headers)
    return response
