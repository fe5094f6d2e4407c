"""Registering, logging in and out, and changing one's password."""

from typing import TypeVar

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from app.access import users
from app.accounts import logic
from app.accounts.auth import SESSION_COOKIE, SignedIn, address_of, token_of
from app.accounts.passwords import HASHING
from app.accounts.schemas import AdminToken, Login, PasswordChange, Registration
from app.accounts.tokens import TokenKind
from app.core.errors import Invalid
from app.core.parts import part_of
from app.web import forms
from app.web.forms import Fields
from app.web.view import DAY_S, View, Viewing
from judge.model.messages import msg

router = APIRouter()

Model = TypeVar("Model", bound=BaseModel)


@router.get("/login")
def login_page(view: Viewing) -> Response:
    return RedirectResponse(forms.destination(view), 303) if view.user else forms.show(view, "login.html")


@router.post("/login")
async def log_in(view: Viewing) -> Response:
    if await _has_worked_already(view):
        return RedirectResponse(forms.destination(view), 303)
    address = address_of(view.request)

    async def act(fields: Fields) -> Response:
        if "token" in fields:
            admin, given = part_of(view.request, AdminToken), fields["token"].strip()
            token = await run_in_threadpool(
                logic.log_in_as_admin, view.database, view.limits, admin, given, address, _kind(fields)
            )
            return _begin_session(view, token, fields)
        session = await HASHING.run(
            logic.log_in, view.database, view.limits, _parse(Login, fields), address, _kind(fields)
        )
        return _begin_session(view, session.token, fields)

    return await forms.handle(view, "login.html", act)


@router.get("/register")
def register_page(view: Viewing) -> Response:
    return RedirectResponse(forms.destination(view), 303) if view.user else forms.show(view, "register.html")


@router.post("/register")
async def register(view: Viewing) -> Response:
    if await _has_worked_already(view):
        return RedirectResponse(forms.destination(view), 303)

    async def act(fields: Fields) -> Response:
        given = _parse(Registration, fields | {"username": fields.get("username", "").strip()})
        _require_repeated(given.password, fields)
        session = await HASHING.run(
            users.register, view.database, view.limits, given, address_of(view.request), _kind(fields)
        )
        return _begin_session(view, session.token, fields)

    return await forms.handle(view, "register.html", act)


@router.post("/logout")
async def log_out(view: Viewing) -> Response:
    response = RedirectResponse("/", 303)
    if view.user:
        await forms.read(view)
        await run_in_threadpool(logic.log_out, view.database, token_of(view.request))
        view.set_cookie(response, SESSION_COOKIE, "", max_age_s=0)
    return response


@router.get("/account")
def account_page(view: Viewing, _: SignedIn) -> Response:
    return forms.show(view, "account.html")


@router.post("/account")
async def change_password(view: Viewing) -> Response:
    if (user := view.user) is None:
        return RedirectResponse("/login?next=/account", 303)

    async def act(fields: Fields) -> Response:
        change = _parse(PasswordChange, fields)
        _require_repeated(change.new_password, fields)
        token, address = token_of(view.request), address_of(view.request)
        await HASHING.run(logic.change_password, view.database, view.limits, user, token, change, address)
        return RedirectResponse("/account?changed=1", 303)

    return await forms.handle(view, "account.html", act)


async def _has_worked_already(view: View) -> bool:
    """Whether the sender is logged in as the user that the form names, as after sending it twice."""
    if view.user is None:
        return False
    form = await view.request.form(max_files=0)
    named = view.token_admin.username if "token" in form else str(form.get("username", ""))
    return logic.name_key(named) == logic.name_key(view.user.username)


def _parse(model: type[Model], fields: Fields) -> Model:
    """Leaves out what is only the form's, such as its CSRF token."""
    return model.model_validate({name: fields[name] for name in model.model_fields if name in fields})


def _require_repeated(password: str, fields: Fields) -> None:
    if fields.get("again") != password:
        raise Invalid(msg("passwords_differ", "The two passwords differ. Type them again."))


def _kind(fields: Fields) -> TokenKind:
    return TokenKind.REMEMBERED_SESSION if fields.get("remember") else TokenKind.SESSION


def _begin_session(view: View, token: str, fields: Fields) -> Response:
    """Sets the cookie, which by default ends with the browser, since classroom computers are shared."""
    response = RedirectResponse(forms.destination(view), 303)
    # A remembered one lasts as long as browsers allow. The server ends it, and never while it is in use.
    view.set_cookie(response, SESSION_COOKIE, token, 400 * DAY_S if fields.get("remember") else None)
    return response
