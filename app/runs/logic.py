"""Runs programs for an answer now."""

from collections.abc import Iterable

from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.errors import Forbidden, Invalid
from app.core.translation import translate_differences
from app.problems.catalog import Catalog, Version
from app.queue.queue import Queue
from app.runs.limits import excess_of
from app.runs.schemas import NewRun, Run
from app.runs.tasks import CounterexampleTask, RunTask
from app.submissions.reading import access_to_submission
from app.submissions.schemas import Submission
from judge.checking.programs import languages_to_judge
from judge.model.messages import msg
from judge.model.problem import Problem
from judge.model.results import Verdict
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.tutor.counterexample import Counterexample
from judge.tutor.runs import languages_for_own_input


async def run(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, given: NewRun, locale: str
) -> Run:
    task = RunTask(owner=user.id, **vars(given) | {"problem": None})

    def prepare() -> None:
        queue.require_languages([given.language])
        if given.problem is not None:
            task.problem, access = catalog.open(user, given.problem)
            task.gets_help = access.gets_help
            catalog.require_language(task.problem, given.language)
            stored = catalog.problem(task.problem)
            task.needs, task.prefers = languages_to_judge(stored), languages_for_own_input(stored)

    if excess := excess_of(user, given.time_limit_ms, given.memory_limit_mb):
        raise Invalid(excess)
    with limits.running(user):
        if given.problem is not None or given.language != DEFAULT_LANGUAGE:
            await run_in_threadpool(prepare)
        report = await queue.perform(task)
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
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, submission: Submission, locale: str
) -> Counterexample:
    if not (await run_in_threadpool(access_to_submission, catalog.database, user, submission.id)).gets_help:
        raise Forbidden(
            msg("counterexample_in_exam", "There are no counterexamples until this problem's exams are over.")
        )
    version = Version(submission.problem, submission.problem_version)
    task = CounterexampleTask(
        owner=user.id,
        language=submission.language,
        source=submission.source,
        problem=version,
        needs=languages_to_judge(await run_in_threadpool(catalog.problem, version)),
    )
    with limits.running(user):
        found = await queue.perform(task)
    translate_differences([found], locale)
    return found
