"""Work that needs the sandbox while a request waits. A task is plain data, so that any worker can do it."""

from abc import abstractmethod
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from app.problems.catalog import Catalog, Version
from judge.counterexample import Counterexample, find_counterexample
from judge.examiner import Examiner
from judge.problem import Problem
from judge.sandbox.runtimes import DEFAULT_LANGUAGE
from judge.scheduler import on_slot
from judge.trial import Trial, run_trial
from judge.verification import Report, verify

Answer = TypeVar("Answer", bound=BaseModel)


class Task(BaseModel, Generic[Answer]):
    answer_type: ClassVar[type[BaseModel]]

    owner: int  # whose turns it uses
    language: str = DEFAULT_LANGUAGE

    @abstractmethod
    async def run(self, catalog: Catalog) -> Answer:
        """A job for the scheduler."""


class TrialTask(Task[Trial]):
    answer_type = Trial

    source: str
    stdin: str
    problem: Version | None

    async def run(self, catalog: Catalog) -> Trial:
        examiner = await _examiner(catalog, self.problem) if self.problem else None
        return await run_trial(self.source, self.language, self.stdin.encode(), examiner)


class CounterexampleTask(Task[Counterexample]):
    answer_type = Counterexample

    source: str
    problem: Version

    async def run(self, catalog: Catalog) -> Counterexample:
        examiner = await _examiner(catalog, self.problem)
        return await find_counterexample(examiner, self.source, self.language)


class Verified(BaseModel):
    problem: Problem
    report: Report


class VerifyTask(Task[Verified]):
    answer_type = Verified

    problem: Problem

    async def run(self, catalog: Catalog) -> Verified:
        problem, report = await verify(self.problem, catalog.store)
        return Verified(problem=problem, report=report)


async def _examiner(catalog: Catalog, version: Version) -> Examiner:
    """On a slot's thread: loading may wait for the database, and a job starts on the event loop."""
    return await on_slot(lambda _: catalog.grader(version).examiner)
