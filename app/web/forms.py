"""Plain HTML forms, which work without scripts: their CSRF token, their refusals, and where they lead."""

import re
import secrets
from collections.abc import Awaitable, Callable

from fastapi import Response
from pydantic import ValidationError

from app.accounts.auth import csrf_token
from app.core.errors import Forbidden, Refusal
from app.core.translation import translate
from app.web.view import View
from app.web.wording import as_refusal
from judge.model.messages import msg

# Before there is a session, the CSRF token is derived from this cookie, which another site cannot read.
FORM_COOKIE = "emberjudge_form"

Fields = dict[str, str]


def destination(view: View) -> str:
    """The `next` parameter, if it is a path on this site."""
    wanted = view.request.query_params.get("next", "")
    return wanted if re.fullmatch(r"/(?!/)[^\\\x00-\x20\x7f]*", wanted) else "/"


def show(view: View, template: str, refusal: Refusal | None = None, fields: Fields | None = None) -> Response:
    secret = view.request.cookies.get(FORM_COOKIE) or secrets.token_urlsafe(32)
    response = view.page(
        template,
        refusal.status if refusal else 200,
        form_token=view.csrf_token or csrf_token(secret),
        error=refusal and translate(refusal.message, view.locale),
        fields=fields or {},
        destination=destination(view),
    )
    if not view.request.cookies.get(FORM_COOKIE):
        view.set_cookie(response, FORM_COOKIE, secret)
    return response


async def read(view: View) -> Fields:
    """Refuses a form that did not come from one of our pages."""
    async with view.request.form(max_files=0) as form:
        fields = {name: str(value) for name, value in form.items()}
    secret = view.request.cookies.get(FORM_COOKIE)
    expected = view.csrf_token or (secret and csrf_token(secret))
    if not expected or not secrets.compare_digest(
        fields.get("csrf", "").encode(errors="replace"), expected.encode()
    ):
        raise Forbidden(
            msg("form_expired", "This form has expired. Allow cookies for this site, and try again.")
        )
    return fields


async def handle(view: View, template: str, act: Callable[[Fields], Awaitable[Response]]) -> Response:
    """Acts on a form, or shows it again with the reason."""
    fields: Fields = {}
    try:
        fields = await read(view)
        return await act(fields)
    except (ValidationError, Refusal) as error:
        return show(view, template, as_refusal(error, view.locale), fields)
