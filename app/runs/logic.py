"""Runs programs for an answer now."""

from collections.abc import Iterable

from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.translation import translate_differences
from app.problems.catalog import Catalog, Version
from app.queue.queue import Queue
from app.runs.schemas import NewRun, Run
from app.runs.tasks import CounterexampleTask, RunTask
from app.submissions.schemas import Submission
from judge.model.problem import Problem
from judge.model.results import Verdict
from judge.tutor.counterexample import Counterexample


async def run(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, given: NewRun, locale: str
) -> Run:
    def prepare() -> RunTask:
        queue.require_languages([given.language])
        problem = None if given.problem is None else catalog.open(user, given.problem)
        if problem:
            catalog.require_language(problem, given.language)
        return RunTask(owner=user.id, **vars(given) | {"problem": problem})

    with limits.running(user):
        report = await queue.perform(await run_in_threadpool(prepare))
    return Run.of(report, locale)


async def run_in_turn(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, wanted: Iterable[NewRun], locale: str
) -> list[Run]:
    """Runs one program on several inputs, and stops where the rest would only keep its author waiting."""
    runs: list[Run] = []
    for given in wanted:
        runs.append(await run(catalog, queue, limits, user, given, locale))
        if runs[-1].verdict in (Verdict.CE, Verdict.TLE):
            break
    return runs


def sample_inputs(catalog: Catalog, problem: Problem) -> list[str]:
    inputs = (catalog.store.read(case.public_input) for case in problem.cases if case.sample)
    return [data.decode(errors="replace") for data in inputs]


async def find_counterexample(
    queue: Queue, limits: UserLimits, user: User, submission: Submission, locale: str
) -> Counterexample:
    task = CounterexampleTask(
        owner=user.id,
        language=submission.language,
        source=submission.source,
        problem=Version(submission.problem, submission.problem_version),
    )
    with limits.running(user):
        found = await queue.perform(task)
    translate_differences([found], locale)
    return found
