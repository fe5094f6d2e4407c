"""What a worker does with a problem before it is published."""

from abc import abstractmethod
from collections import Counter

from pydantic import BaseModel

from app.problems.catalog import Catalog
from app.problems.uploads import Upload
from app.queue.progress import ProgressRecorder
from app.queue.tasks import Answer, Task
from judge.authoring.progress import Progress, no_progress
from judge.authoring.report import Report
from judge.authoring.verification import verify
from judge.checking.programs import languages_to_judge, needed_language
from judge.languages import LANGUAGES
from judge.model.problem import Problem


class StagedTask(Task[Answer]):
    """Work on a problem that is not published, and whose data an upload has staged."""

    problem: Problem
    upload: str  # the id of the Upload that has its data, and takes whatever files are made
    progress_id: str | None = None

    async def run(self, catalog: Catalog) -> Answer:
        progress = ProgressRecorder(catalog.database, self.progress_id) if self.progress_id else no_progress
        return await self.run_on(Upload(catalog.store, self.upload), progress)

    @abstractmethod
    async def run_on(self, upload: Upload, progress: Progress) -> Answer: ...


class Verified(BaseModel):
    problem: Problem
    report: Report


class VerifyTask(StagedTask[Verified]):
    answer_type = Verified

    is_whole: bool = True  # or else it has only some of the cases, whose answers are wanted

    def model_post_init(self, _: object) -> None:
        """Prefers the worker that can run most of its programs. One that lacks the checker's says so."""
        worth = Counter(map(needed_language, self.problem.programs()))
        # Only a worker that has an operator's own language knows that its name is no misspelling.
        vital = languages_to_judge(self.problem) | set(self.problem.languages).difference(LANGUAGES)
        self.prefers = dict(worth) | dict.fromkeys(vital, worth.total() + 1)

    async def run_on(self, upload: Upload, progress: Progress) -> Verified:
        problem, report = await verify(self.problem, upload, progress=progress, is_whole=self.is_whole)
        return Verified(problem=problem, report=report)
