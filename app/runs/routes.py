from collections.abc import AsyncGenerator
from contextlib import aclosing, nullcontext

from fastapi import APIRouter, Request
from pydantic_core import to_json

from app.accounts.auth import AS_ADMIN, SignedIn, UserRoute
from app.accounts.limits import UserLimits
from app.accounts.parameters import LimitsDep
from app.core.bounds.long_requests import CANCEL_WHEN_GONE
from app.core.errors import Forbidden, Unavailable
from app.core.json_stream import JSONStream, json_pieces
from app.core.locale import Locale, locale_of
from app.core.parts import part_of
from app.core.schemas import Page
from app.core.shortcuts import Shortcut
from app.problems.catalog import Catalog
from app.problems.parameters import CatalogDep
from app.queue.parameters import QueueDep
from app.queue.queue import Language, Queue, WorkerInfo
from app.queue.worker import RUN_FAILED
from app.runs import logic
from app.runs.executions import Executor
from app.runs.parameters import ExecutorDep
from app.runs.schemas import MAX_STDIN_BYTES, Executions, NewExecutions, NewRun, Run, execution_view
from app.seats import CLOSED_IN_LAB, may_leave_for
from app.submissions.parameters import Visible
from judge.languages.options import Build
from judge.tutor.counterexample import Counterexample

router = APIRouter(tags=["runs"], route_class=UserRoute)
public_router = APIRouter(tags=["runs"])


@router.post("/runs", max_body_size=2 * MAX_STDIN_BYTES, response_model=Run)
async def run(given: NewRun, request: Request, user: SignedIn, locale: Locale) -> JSONStream:
    """Runs a program on your own input. With no expected output, `AC` means that it ended normally."""
    if given.problem is None and not may_leave_for(user, None):
        raise Forbidden(CLOSED_IN_LAB)
    executor = part_of(request, Executor)

    async def alone() -> AsyncGenerator[bytes, None]:
        async with executor.execute_one(user, given.item(), Build.JUDGE, for_learner=True) as result:
            if not result.cases:
                raise Unavailable(RUN_FAILED, 5)
            yield to_json(Run.of(result.cases[0], given.language, locale))

    async def for_problem() -> AsyncGenerator[bytes, None]:
        parts = part_of(request, Catalog), part_of(request, Queue), part_of(request, UserLimits)
        # Whoever may have any number of runs open takes turns, so that their outputs do not pile up.
        async with executor.permit(user) if user.is_trusted else nullcontext():
            yield to_json(await logic.run_for_problem(*parts, user, given, locale))

    return JSONStream(alone() if given.problem is None else for_problem())


SHORTCUT = Shortcut(
    UserRoute.admit, NewRun, lambda given, request, user: run(given, request, user, locale_of(request))
)


@router.post("/executions", max_body_size=2 * MAX_STDIN_BYTES, response_model=Executions)
async def execute(given: NewExecutions, user: SignedIn, executor: ExecutorDep, locale: Locale) -> JSONStream:
    """Runs many programs, each on its own cases or tests, and stores nothing. A faulty item fails alone."""

    async def pieces() -> AsyncGenerator[bytes, None]:
        separator = b""
        yield b'{"items":['
        async with aclosing(executor.execute(user, given.items)) as results:
            async for result in results:
                yield separator
                for piece in json_pieces(execution_view(result, locale)):
                    yield piece
                separator = b","
        yield b"]}"

    return JSONStream(pieces())


@router.post("/submissions/{id}/counterexample", dependencies=[CANCEL_WHEN_GONE])
async def find_counterexample(
    submission: Visible,
    user: SignedIn,
    catalog: CatalogDep,
    queue: QueueDep,
    limits: LimitsDep,
    locale: Locale,
) -> Counterexample:
    """The smallest public input on which the submission fails. It is never a hidden case."""
    return await logic.find_counterexample(catalog, queue, limits, user, submission, locale)


@public_router.get("/languages")
def list_languages(queue: QueueDep) -> Page[Language]:
    """The languages that may be submitted: those that a worker has, and that passed their self-tests."""
    return Page[Language](items=queue.tested_languages())


@public_router.get("/admin/workers", tags=["admin"], dependencies=[AS_ADMIN])
def list_workers(queue: QueueDep) -> Page[WorkerInfo]:
    """Every process that is judging now, with its languages."""
    queue.finish_self_tests()
    return Page[WorkerInfo](items=queue.workers())
