from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool

from app.accounts.auth import SignedIn, UserRoute
from app.dispatch.tasks import CounterexampleTask, TrialTask
from app.language import Lang
from app.problems.catalog import Version
from app.runs.schemas import MAX_STDIN_BYTES, NewRun, Run
from app.schemas import HintView
from app.service import Services
from app.submissions.routes import Visible
from judge.counterexample import Counterexample

router = APIRouter(tags=["runs"], route_class=UserRoute)


@router.post("/runs", max_body_size=2 * MAX_STDIN_BYTES)
async def run(given: NewRun, user: SignedIn, service: Services, language: Lang) -> Run:
    """Runs a program on your own input. With no expected output, `AC` means that it ended normally."""

    def prepare() -> TrialTask:
        service.require_language(given.language)
        problem = None if given.problem is None else service.catalog.live(given.problem)
        return TrialTask(owner=user.id, **vars(given) | {"problem": problem})

    with service.running(user):
        trial = await service.queue.perform(await run_in_threadpool(prepare))
    return Run(**vars(trial) | {"hint": HintView.of(trial.hint, language)})


@router.post("/submissions/{id}/counterexample")
async def find_counterexample(submission: Visible, user: SignedIn, service: Services) -> Counterexample:
    """The smallest public input on which the submission fails. It is never a hidden case."""
    task = CounterexampleTask(
        owner=user.id,
        language=submission.language,
        source=submission.source,
        problem=Version(submission.problem, submission.problem_version),
    )
    with service.running(user):
        return await service.queue.perform(task)
