import structlog
from pydantic import BaseModel

from app.problems.catalog import Catalog, Version
from app.queue.tasks import Task
from judge.executions.model import Execution, Item
from judge.executions.running import execute_some
from judge.languages.options import Build
from judge.model.results import Verdict
from judge.model.runs import CaseRun, Data
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tutor.counterexample import Counterexample, find_counterexample
from judge.tutor.runs import run_on_input

log = structlog.get_logger()


class Executed(BaseModel):
    results: list[Execution]  # of the first items, if there was much output


class ExecutionTask(Task[Executed]):
    """The one way to run programs that have no problem."""

    answer_type = Executed

    items: list[Item]
    build: Build
    for_learner: bool = False

    @property
    def is_part(self) -> bool:
        return not self.for_learner

    async def run(self, catalog: Catalog) -> Executed:
        results = await execute_some(self.items, self.build, self.for_learner)
        for cause in {result.error for result in results if result.verdict is Verdict.JE}:
            log.error("a program could not be run", error=str(cause))
        return Executed(results=results)


class OwnInputTask(Task[CaseRun]):
    answer_type = CaseRun

    source: str
    stdin: Data
    problem: Version
    gets_help: bool

    async def run(self, catalog: Catalog) -> CaseRun:
        runner = await _runner(catalog, self.problem)
        return await run_on_input(self.source, self.language, self.stdin, runner, self.gets_help)


class CounterexampleTask(Task[Counterexample]):
    answer_type = Counterexample

    source: str
    problem: Version

    async def run(self, catalog: Catalog) -> Counterexample:
        runner = await _runner(catalog, self.problem)
        return await find_counterexample(runner, self.source, self.language)


async def _runner(catalog: Catalog, version: Version) -> CaseRunner:
    """Loads on a slot's thread, since that may wait for the database and a task starts on the event loop."""
    return await on_slot(lambda _: catalog.grader(version).runner)
