"""What a worker does for a draft, besides verifying it."""

from pydantic import BaseModel

from app.problems.catalog import Catalog
from app.problems.uploads import Upload
from app.queue.progress import ProgressRecorder
from app.queue.tasks import Task
from judge.authoring.building import build
from judge.authoring.seeds import SEED
from judge.authoring.strengthening import strengthen
from judge.grading import Grader, Progress
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.problem import Problem
from judge.model.results import Result
from judge.rounding.subjects import stored_subjects
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner


class Generated(BaseModel):
    files: dict[str, Blob]
    notes: list[Message]


class GenerateTask(Task[Generated]):
    answer_type = Generated

    problem: Problem
    upload: str  # the id of the Upload that has its data, and takes the files that are made
    progress_id: str
    seed: int

    async def run(self, catalog: Catalog) -> Generated:
        upload, notes = Upload(catalog.store, self.upload), list[Message]()
        progress = ProgressRecorder(catalog.database, self.progress_id)
        files = await build(self.problem, upload, self.seed, progress, tell=notes.append)
        files[SEED] = f"{self.seed}\n".encode()
        blobs = await on_slot(lambda _: upload.put_all(list(files.values())))
        return Generated(files=dict(zip(files, blobs, strict=True)), notes=notes)


class Offer(BaseModel):
    """A hidden case that the draft could do with."""

    folder: str
    input: str
    answer: str
    catches: list[Message]


class Strengthened(BaseModel):
    summary: list[Message]
    notes: list[Message]
    warnings: list[Message]
    offers: list[Offer]


class StrengthenTask(Task[Strengthened]):
    answer_type = Strengthened

    problem: Problem  # verified, so it has its answers and its leeway
    upload: str
    progress_id: str
    seed: int

    async def run(self, catalog: Catalog) -> Strengthened:
        upload, progress = (
            Upload(catalog.store, self.upload),
            ProgressRecorder(catalog.database, self.progress_id),
        )
        cases = stored_subjects(CaseRunner(self.problem, upload), self.problem.cases)
        strength = await strengthen(self.problem, upload, cases, self.seed, progress)
        return Strengthened(
            summary=strength.summary(with_added=False),
            notes=strength.notes(),
            warnings=strength.warnings,
            offers=[
                Offer(
                    folder=each.case.name.rpartition("/")[0],
                    input=each.input,
                    answer=each.answer,
                    catches=each.catches,
                )
                for each in strength.added
            ],
        )


class TrialTask(Task[Result]):
    answer_type = Result

    problem: Problem
    upload: str
    progress_id: str
    source: str

    async def run(self, catalog: Catalog) -> Result:
        upload, progress = (
            Upload(catalog.store, self.upload),
            ProgressRecorder(catalog.database, self.progress_id),
        )
        step = msg("step_trying", "Judging your program")
        advance = await on_slot(lambda _: progress(step, len(self.problem.cases)))
        grader = await on_slot(lambda _: Grader(self.problem, upload))
        result = await grader.grade(self.source, self.language, Progress(on_case=lambda *_: advance()))
        return result.abridged()
