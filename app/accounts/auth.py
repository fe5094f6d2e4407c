"""Who is calling: a bearer token says so, or from the pages, the session cookie with a CSRF token."""

import hmac
import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from app.accounts.schemas import AdminToken, User
from app.accounts.token_cache import TokenCache
from app.core.bounds.bodies import USUAL_BYTES
from app.core.bounds.callers import identify
from app.core.errors import Forbidden, Refusal, Unauthenticated
from app.core.parts import part_of
from judge.model.messages import msg

SESSION_COOKIE = "emberjudge_session"
SEAT_COOKIE = "emberjudge_seat"  # of a browser in which an exam was started in a lab
STATED_TOKEN = "stated_token"  # a key of the scope, for routes whose clients send a token in other ways
CSRF_HEADER = "X-CSRF-Token"

_documented = Depends(HTTPBearer(auto_error=False))


def csrf_token(token: str) -> str:
    return hmac.new(token.encode(), b"csrf", "sha256").hexdigest()


def token_of(request: Request) -> str:
    return credential(request)[0]


def credential(request: Request) -> tuple[str, bool]:
    """The request's token, and whether it came in the cookie."""
    if STATED_TOKEN in request.scope:
        return str(request.scope[STATED_TOKEN]), False
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip(), False
    return request.cookies.get(SESSION_COOKIE, ""), True


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def set_cookie(
    request: Request, response: Response, name: str, value: str, max_age_s: int | None = None
) -> None:
    secure = request.url.scheme == "https"  # over plain HTTP, a browser drops a Secure cookie
    response.set_cookie(name, value, max_age_s, httponly=True, samesite="lax", secure=secure)


class Admission(NamedTuple):
    user: User | None
    refusal: Refusal | None = None


class Gate(ABC):
    """What a layer above has to say on a request by a watched user, or from a browser with `SEAT_COOKIE`."""

    @abstractmethod
    async def admit(self, request: Request, user: User | None, is_watched: bool) -> Admission: ...


async def visitor(request: Request) -> User | None:
    user, refusal = await admission_of(request)
    if refusal:
        raise refusal
    return user


async def admission_of(request: Request) -> Admission:
    """Who is calling, even if they may not make this request."""
    if "admission" not in request.scope:
        token, is_cookie = credential(request)
        admin = part_of(request, AdminToken)
        found: User | None = None
        is_watched = False
        if secrets.compare_digest(token.encode(), admin.secret.get_secret_value().encode()):
            found = admin.user
        elif token:
            holder = await part_of(request, TokenCache).holder_of(token, is_cookie, request.method == "GET")
            found, is_watched = (holder.user, holder.is_watched) if holder else (None, False)
        if found and found is not admin.user and found.id == admin.user.id and not admin.has_signed(token):
            found = None
        if found:
            identify(request.scope, found.id, is_unlimited=found.is_trusted)
        if is_watched or (is_cookie and SEAT_COOKIE in request.cookies):
            request.scope["admission"] = await part_of(request, Gate).admit(request, found, is_watched)
        else:
            request.scope["admission"] = Admission(found)
    admission: Admission = request.scope["admission"]
    return admission


async def _user(request: Request, _: Annotated[object, _documented] = None) -> User:
    user = await visitor(request)
    if user is None:
        raise Unauthenticated(
            msg("token_required", "This needs a valid token: send `Authorization: Bearer TOKEN`, or log in.")
        )
    token, is_cookie = credential(request)
    if is_cookie and request.method not in ("GET", "HEAD"):
        given = request.headers.get(CSRF_HEADER, "")
        if not secrets.compare_digest(given.encode(), csrf_token(token).encode()):
            raise Forbidden(msg("csrf_stale", "You have logged in again since this page was opened."))
    return user


async def _admin(request: Request, _: Annotated[object, _documented] = None) -> User:
    user = await _user(request)
    if not user.is_admin:
        raise Forbidden(msg("admin_required", "Only an admin may do this."))
    return user


async def _staff(request: Request, _: Annotated[object, _documented] = None) -> User:
    user = await _user(request)
    if not user.is_staff:
        raise Forbidden(msg("staff_required", "Only an admin, a teacher or an assistant may do this."))
    return user


async def _teacher(request: Request, _: Annotated[object, _documented] = None) -> User:
    user = await _user(request)
    if not user.may_teach:
        raise Forbidden(msg("teacher_required", "Only an admin or a teacher may do this."))
    identify(request.scope, user.id, is_unlimited=True)  # a package is larger than a learner's share
    return user


Visitor = Annotated[User | None, Depends(visitor)]
SignedIn = Annotated[User, Depends(_user)]
Teacher = Annotated[User, Depends(_teacher)]
AS_ADMIN, AS_TEACHER, AS_STAFF = Depends(_admin), Depends(_teacher), Depends(_staff)


class UserRoute(APIRoute):
    """Refuses a stranger before reading the body, which FastAPI would otherwise parse first."""

    admit = staticmethod(_user)

    def __init__(self, *arguments: Any, max_body_size: int | None = None, **options: Any) -> None:
        super().__init__(*arguments, max_body_size=max_body_size or USUAL_BYTES, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def admit_then_handle(request: Request) -> Response:
            await self.admit(request)
            return await handle(request)

        return admit_then_handle


class StaffRoute(UserRoute):
    """It admits the staff of any class. What is theirs, each route's query must decide."""

    admit = staticmethod(_staff)


class TeacherRoute(UserRoute):
    admit = staticmethod(_teacher)
