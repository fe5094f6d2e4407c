from pydantic import BaseModel

from app.dispatch.tasks import Task
from app.problems.catalog import Catalog
from judge.problem import Problem
from judge.report import Report
from judge.verification import verify


class Verified(BaseModel):
    problem: Problem
    report: Report


class VerifyTask(Task[Verified]):
    answer_type = Verified

    problem: Problem

    async def run(self, catalog: Catalog) -> Verified:
        problem, report = await verify(self.problem, catalog.store)
        return Verified(problem=problem, report=report)
