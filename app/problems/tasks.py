from pydantic import BaseModel

from app.dispatch.tasks import Task
from app.problems.catalog import Catalog
from app.problems.uploads import Upload
from judge.problem import Problem
from judge.report import Report
from judge.verification import verify


class Verified(BaseModel):
    problem: Problem
    report: Report


class VerifyTask(Task[Verified]):
    answer_type = Verified

    problem: Problem
    upload: str  # the id of the Upload that has its data, and takes the answers that are made

    async def run(self, catalog: Catalog) -> Verified:
        problem, report = await verify(self.problem, Upload(catalog.store, self.upload))
        return Verified(problem=problem, report=report)
