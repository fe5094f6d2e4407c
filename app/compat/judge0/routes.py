"""Judge0's routes for submissions, with its shapes of errors."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import aclosing, suppress
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Body, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import ValidationError

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.compat.auth import CompatibleRoute, caller
from app.compat.judge0.languages import no_language, offered
from app.compat.judge0.results import result_of
from app.compat.judge0.schemas import MAX_BATCH, Submission, most_for
from app.compat.judge0.store import Store
from app.compat.judge0.views import Viewer, is_set
from app.core.bounds.long_requests import while_connected
from app.core.errors import NotFound, Refusal, TooMany
from app.core.failures import EXPECTED, explain
from app.core.json_stream import JSONStream, json_pieces
from app.core.locale import locale_of
from app.core.parts import part_of
from app.core.threads import Threads
from app.core.translation import translate
from app.queue.queue import Queue
from app.runs.executions import Executor
from app.runs.schemas import MAX_STDIN_BYTES
from judge.model.messages import Message, msg
from judge.model.validation import describe_finding
from judge.sandbox.runtimes import DEFAULT_LANGUAGE

Faults = dict[str, list[str]]
"""What is wrong with a submission, by field."""

_BODY_BYTES = 2 * MAX_STDIN_BYTES
_FORM_FIELDS = 100
_WAIT_FOR_ROOM_S = 0.5
_WRITERS = Threads(2)
_NOT_FOUND = msg("judge0_not_found", "You have no submission with this token. It may have expired.")


class Judge0Route(CompatibleRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except EXPECTED as error:
                failure = explain(request, error)
                body = {"error": failure.detail, "code": failure.code}
                return JSONResponse(body, failure.status, failure.headers)

        return handle_or_explain


router = APIRouter(prefix="/judge0", route_class=Judge0Route, include_in_schema=False)


@router.post("/submissions", max_body_size=_BODY_BYTES)
@router.post("/submissions/", max_body_size=_BODY_BYTES)  # as Judge0's own manual writes it
async def create_submission(request: Request, body: Annotated[Any, Body()] = None) -> Response:
    user, params = await caller(request), _params_of(request, body)
    viewer = Viewer(request, user, params)
    [given] = await _read(request, user, params, [params])
    if not isinstance(given, Submission):
        return JSONResponse(given, 422)
    with while_connected(request):
        if not is_set(params, "wait"):
            return JSONResponse({"token": (await _enqueue(request, user, [given]))[0]}, 201)
        token = await _run_now(request, user, given)
    return await _show(viewer, token, 201, 201)


@router.post("/submissions/batch", max_body_size=_BODY_BYTES)
async def create_batch(request: Request, body: Annotated[Any, Body()] = None) -> Response:
    user, params = await caller(request), _params_of(request, body)
    if is_set(params, "wait"):
        raise Refusal(msg("judge0_batch_wait", "wait=true is not supported for a batch. Poll its tokens."))
    given = await _read(request, user, params, _as_batch(params.get("submissions")))
    if not (valid := [each for each in given if isinstance(each, Submission)]):
        return JSONResponse(given, 422)
    with while_connected(request):
        tokens = iter(await _enqueue(request, user, valid))
    return JSONResponse(
        [{"token": next(tokens)} if isinstance(each, Submission) else each for each in given], 201
    )


@router.get("/submissions/batch")
async def get_batch(request: Request) -> Response:
    viewer = Viewer(request, await caller(request), request.query_params)
    listed = request.headers.get("tokens") or request.query_params.get("tokens", "")
    tokens = _as_batch([token.strip() for token in listed.split(",") if token.strip()])

    async def pieces() -> AsyncGenerator[bytes, None]:
        separator = b'{"submissions":['
        async with aclosing(viewer.views(tokens)) as views:
            async for view in views:
                yield separator
                for piece in json_pieces(view):
                    yield piece
                separator = b","
        yield b"]}"

    return JSONStream(pieces())


@router.get("/submissions/{token}")
async def get_submission(token: str, request: Request) -> Response:
    viewer = Viewer(request, await caller(request), request.query_params)
    return await _show(viewer, token, 200, 400)


@router.delete("/submissions/{token}")
async def delete_submission(token: str, request: Request) -> Response:
    user, store = await caller(request), part_of(request, Store)
    viewer = Viewer(request, user, {**request.query_params, "base64_encoded": True})  # so it cannot fail
    row = (await run_in_threadpool(store.find, user, [token], ())).get(token)
    if row and not row.finished_at:
        raise Refusal(msg("judge0_unfinished", "A submission cannot be deleted before it has finished."))
    response = await _show(viewer, token, 200, 400)
    await run_in_threadpool(store.delete, user, token)
    return response


async def _run_now(request: Request, user: User, given: Submission) -> str:
    """Runs a submission, and returns the token of its stored result. Cancelling it stores nothing."""
    store = part_of(request, Store)
    async with part_of(request, Executor).execute_one(user, given.item(), given.build) as execution:
        return await _WRITERS.run(lambda: store.add_finished(user, given, result_of(given, execution)))


async def _enqueue(request: Request, user: User, given: list[Submission]) -> list[str]:
    """Stores the submissions, and returns their tokens. A service account waits for room."""
    part_of(request, UserLimits).spend_submission(user, len(given))
    while not (
        tokens := await _WRITERS.run(part_of(request, Store).add, part_of(request, Queue), user, given)
    ):
        if not user.is_trusted:
            raise TooMany(
                msg("judge0_queue_full", "Your queue is full. Let some submissions finish first."), 1
            )
        await asyncio.sleep(_WAIT_FOR_ROOM_S)
    return tokens


async def _show(viewer: Viewer, token: str, status: int, status_of_error: int) -> Response:
    """One submission. Its share of memory is held until it has been sent, or the answer is dropped."""
    views = viewer.views([token])
    if (view := await anext(views)) is None:
        raise NotFound(_NOT_FOUND)

    async def pieces() -> AsyncGenerator[bytes, None]:
        async with aclosing(views):
            for piece in json_pieces(view):
                yield piece

    return JSONStream(pieces(), status_of_error if "error" in view else status)


async def _read(
    request: Request, user: User, params: dict[str, Any], listed: list[Any]
) -> list[Submission | Faults]:
    context = {"is_base64": is_set(params, "base64_encoded"), "most": most_for(user)}

    def faults(*causes: tuple[object, Message]) -> Faults:
        return {str(name): [translate(cause, locale_of(request))] for name, cause in causes}

    def read(fields: object) -> Submission | Faults:
        try:
            return Submission.model_validate(fields, context=context)
        except ValidationError as error:
            return faults(
                *(((*each["loc"], "submission")[0], describe_finding(each)) for each in error.errors())
            )

    has_zips = any(isinstance(each, dict) and each.get("additional_files") for each in listed)
    given = await run_in_threadpool(list, map(read, listed)) if has_zips else list(map(read, listed))
    if all(each.language == DEFAULT_LANGUAGE for each in given if isinstance(each, Submission)):
        return given
    ids = await run_in_threadpool(offered, part_of(request, Queue))
    return [
        faults(("language_id", no_language(each.language_id)))
        if isinstance(each, Submission) and each.language_id not in ids
        else each
        for each in given
    ]


def _params_of(request: Request, body: object) -> dict[str, Any]:
    """Judge0 takes a form as well as JSON, and any name in the body or in the query, which wins."""
    is_form = request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
    if is_form and isinstance(body, bytes) and not body.lstrip().startswith(b"{"):
        with suppress(ValueError):
            body = dict(parse_qsl(body.decode(), True, errors="strict", max_num_fields=_FORM_FIELDS))
    if not isinstance(body, dict):
        raise Refusal(
            msg(
                "judge0_bad_body",
                "The body must be a JSON object, sent with `Content-Type: application/json`, "
                "or a URL-encoded form in UTF-8.",
            )
        )
    return {**body, **request.query_params}


def _as_batch(listed: object) -> list[Any]:
    if not isinstance(listed, list) or not 1 <= len(listed) <= MAX_BATCH:
        raise Refusal(msg("judge0_batch_size", "A batch must list 1 to {most} submissions.", most=MAX_BATCH))
    return listed
