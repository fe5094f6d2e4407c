from pydantic import BaseModel

from app.problems.catalog import Catalog, Version
from app.queue.tasks import Task
from judge.executions.model import Execution, Item, limits_of
from judge.executions.running import execute_some
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tutor.counterexample import Counterexample, find_counterexample
from judge.tutor.runs import RunReport, run_alone, run_on_input


class RunTask(Task[RunReport]):
    answer_type = RunReport

    source: str
    stdin: bytes  # as text, it could take four bytes a character
    problem: Version | None
    gets_help: bool = True
    time_limit_ms: int | None = None
    memory_limit_mb: int | None = None

    async def run(self, catalog: Catalog) -> RunReport:
        if self.problem:
            runner = await _runner(catalog, self.problem)
            return await run_on_input(self.source, self.language, self.stdin, runner, self.gets_help)
        limits = limits_of(self.time_limit_ms, self.memory_limit_mb)
        return await run_alone(self.source, self.language, self.stdin, limits)


class Executed(BaseModel):
    results: list[Execution]  # of the first items, if there was much output


class ExecutionTask(Task[Executed]):
    answer_type = Executed
    is_part = True

    items: list[Item]

    async def run(self, catalog: Catalog) -> Executed:
        return Executed(results=await execute_some(self.items))


class CounterexampleTask(Task[Counterexample]):
    answer_type = Counterexample

    source: str
    problem: Version

    async def run(self, catalog: Catalog) -> Counterexample:
        runner = await _runner(catalog, self.problem)
        return await find_counterexample(runner, self.source, self.language)


async def _runner(catalog: Catalog, version: Version) -> CaseRunner:
    """Loads on a slot's thread, since that may wait for the database and a job starts on the event loop."""
    return await on_slot(lambda _: catalog.grader(version).runner)
