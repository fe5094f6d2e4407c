"""Runs programs for an answer now."""

from collections.abc import Iterable

from fastapi.concurrency import run_in_threadpool

from app.accounts.limits import UserLimits
from app.accounts.schemas import User
from app.core.errors import Forbidden, Invalid
from app.core.translation import translate_counterexample
from app.problems.catalog import Catalog, Version
from app.queue.queue import Queue
from app.runs.schemas import NewRun, Run
from app.runs.tasks import CounterexampleTask, OwnInputTask
from app.submissions.admission import require_exam_language
from app.submissions.reading import access_to_submission
from app.submissions.schemas import Submission
from judge.checking.programs import languages_to_judge
from judge.model.messages import msg
from judge.model.problem import Problem, as_case_text
from judge.model.results import Verdict
from judge.tutor.counterexample import Counterexample
from judge.tutor.runs import languages_for_own_input


async def run_for_problem(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, given: NewRun, locale: str
) -> Run:
    """Runs a program on an input that is read as one of the problem's cases would be."""

    def make_task() -> OwnInputTask:
        assert given.problem is not None
        queue.require_languages([given.language])
        version, access = catalog.open(user, given.problem)
        if all(seat.languages for seat in access.due_in):
            allowed = {name for seat in access.due_in for name in seat.languages}
            require_exam_language(sorted(allowed), given.language)
        catalog.require_language(version, given.language, queue)
        problem = catalog.problem(version)
        return OwnInputTask(
            owner=user.id,
            language=given.language,
            needs=languages_to_judge(problem),
            prefers=languages_for_own_input(problem),
            source=given.source,
            stdin=as_case_text(given.stdin).encode(),
            problem=version,
            gets_help=access.gets_help,
        )

    with limits.running(user):
        run = await queue.perform(await run_in_threadpool(make_task))
    return Run.of(run, given.language, locale)


async def run_in_turn(
    catalog: Catalog, queue: Queue, limits: UserLimits, user: User, wanted: Iterable[NewRun], locale: str
) -> list[Run]:
    """Runs one program on several inputs, and stops where the rest would only keep its author waiting."""
    runs: list[Run] = []
    for given in wanted:
        runs.append(await run_for_problem(catalog, queue, limits, user, given, locale))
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
    if submission.answers is not None:
        raise Invalid(msg("quiz_has_no_counterexample", "A quiz has no counterexamples."))
    task = CounterexampleTask(
        owner=user.id,
        language=submission.language,
        source=submission.source,
        problem=version,
        needs=languages_to_judge(await run_in_threadpool(catalog.problem, version)),
    )
    with limits.running(user):
        found = await queue.perform(task)
    translate_counterexample(found, locale)
    return found
