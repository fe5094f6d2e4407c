"""Runs programs for an answer now."""

from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.dispatch.queue import Queue
from app.problems.catalog import Catalog, Version
from app.runs.schemas import NewRun, Run
from app.runs.tasks import CounterexampleTask, RunTask
from app.submissions.schemas import Submission
from judge.counterexample import Counterexample


async def run(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, given: NewRun, locale: str
) -> Run:
    def prepare() -> RunTask:
        queue.require_languages([given.language])
        problem = None if given.problem is None else catalog.live(given.problem)
        return RunTask(owner=user.id, **vars(given) | {"problem": problem})

    with limits.running(user):
        report = await queue.perform(await run_in_threadpool(prepare))
    return Run.of(report, locale)


async def find_counterexample(
    queue: Queue, limits: UserLimits, user: User, submission: Submission
) -> Counterexample:
    task = CounterexampleTask(
        owner=user.id,
        language=submission.language,
        source=submission.source,
        problem=Version(submission.problem, submission.problem_version),
    )
    with limits.running(user):
        return await queue.perform(task)
