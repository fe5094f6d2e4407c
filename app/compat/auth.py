"""Admits a caller by the token that the other judges' clients can send. A cookie is never one."""

from base64 import b64decode

from fastapi import Request

from app.accounts.auth import STATED_TOKEN, UserRoute, visitor
from app.accounts.schemas import User
from app.core.errors import Unauthenticated
from judge.model.messages import msg


async def caller(request: Request) -> User:
    if STATED_TOKEN not in request.scope:
        request.scope[STATED_TOKEN] = _stated_token(request)
    if user := await visitor(request):
        return user
    raise Unauthenticated(
        msg(
            "compat_token_required",
            "This needs a valid token: send it as `X-Auth-Token`, as `Authorization: Bearer TOKEN`, "
            "or as the password of HTTP Basic.",
        )
    )


class CompatibleRoute(UserRoute):
    @staticmethod
    async def admit(request: Request, _: object = None) -> User:
        return await caller(request)


def _stated_token(request: Request) -> str:
    if token := request.headers.get("x-auth-token"):
        return token
    if not (authorization := request.headers.get("authorization")):
        return request.query_params.get("X-Auth-Token", "")  # the log has only a request's path
    scheme, _, credentials = authorization.partition(" ")
    if scheme.lower() == "basic":
        try:
            return b64decode(credentials).decode().partition(":")[2]
        except ValueError:
            return ""
    return credentials.strip() if scheme.lower() == "bearer" else ""
