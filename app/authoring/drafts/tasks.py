"""What a worker does for a draft, besides verifying it."""

from pydantic import BaseModel

from app.problems.tasks import StagedTask
from app.problems.uploads import Upload
from judge import grading
from judge.authoring.building import build
from judge.authoring.progress import Progress
from judge.authoring.seeds import SEED
from judge.authoring.strengthening import strengthen
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.results import Result
from judge.rounding.subjects import stored_subjects
from judge.scheduling.scheduler import on_slot
from judge.tasks.case_runner import CaseRunner


class Generated(BaseModel):
    files: dict[str, Blob]
    notes: list[Message]


class GenerateTask(StagedTask[Generated]):
    answer_type = Generated

    seed: int

    async def run_on(self, upload: Upload, progress: Progress) -> Generated:
        notes: list[Message] = []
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


class StrengthenTask(StagedTask[Strengthened]):
    """Its problem must have been verified, so that it has its answers and its leeway."""

    answer_type = Strengthened

    seed: int

    async def run_on(self, upload: Upload, progress: Progress) -> Strengthened:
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


class TrialTask(StagedTask[Result]):
    answer_type = Result

    source: str

    async def run_on(self, upload: Upload, progress: Progress) -> Result:
        step = msg("step_trying", "Judging your program")
        advance = await on_slot(lambda _: progress(step, len(self.problem.cases)))
        grader = await on_slot(lambda _: grading.Grader(self.problem, upload))
        counting = grading.Progress(on_case=lambda *_: advance())
        return (await grader.grade(self.source, self.language, counting)).abridged()
