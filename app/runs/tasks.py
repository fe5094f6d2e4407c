from app.problems.catalog import Catalog, Version
from app.queue.tasks import Task
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner
from judge.tutor.counterexample import Counterexample, find_counterexample
from judge.tutor.runs import RunReport, run_on_input


class RunTask(Task[RunReport]):
    answer_type = RunReport

    source: str
    stdin: bytes  # as text, it could take four bytes a character
    problem: Version | None

    async def run(self, catalog: Catalog) -> RunReport:
        runner = await _runner(catalog, self.problem) if self.problem else None
        return await run_on_input(self.source, self.language, self.stdin, runner)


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
