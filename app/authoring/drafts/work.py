"""A draft's long work: verifying, answering, generating, trying and publishing.

Each is a job. It reads the draft as it was when the job began, so the author can go on typing.
"""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from fastapi.concurrency import run_in_threadpool

from app.authoring.drafts.cases import blank_cases, cases_of, names_of
from app.authoring.drafts.fields import titles_of
from app.authoring.drafts.findings import PlaceFinder
from app.authoring.drafts.schemas import DraftFinding, DraftResult, Level, PublishRequest, Trial, TrialResult
from app.authoring.drafts.storage import Draft, Drafts
from app.authoring.drafts.tasks import GenerateTask, StrengthenTask, TrialTask
from app.authoring.drafts.tree import changed_meanwhile
from app.authoring.jobs import Job, Jobs, Running
from app.core.errors import Conflict, Invalid
from app.core.translation import translate
from app.problems import SLUG_PATTERN
from app.problems.publishing import Change, Publisher, PublishOptions, scratch_store
from app.problems.uploads import Upload
from judge.authoring.report import Report
from judge.authoring.seeds import SEED
from judge.authoring.strengthening import is_added
from judge.checking.programs import languages_to_judge, needed_language
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Visibility
from judge.packages.icpc.reader import read_icpc
from judge.packages.leeway import LEEWAY
from judge.packages.package import Package
from judge.packages.quiz.reader import read_quiz
from judge.packages.tree import resolve_links
from judge.tasks.case_runner import CaseRunner

KIND = "draft"


@dataclass
class Work:
    """One job on one state of a draft."""

    publisher: Publisher
    draft: Draft
    locale: str
    job: Running
    upload: Upload
    places: PlaceFinder
    result: DraftResult

    async def verify(self) -> None:
        """Makes an upload's checks, and then offers cases for the wrong programs that would pass."""
        verified = await self.publisher.verify(await self._read(), self.upload)
        self._tell_report(verified.report)
        if not verified.report.verified or verified.problem.questions:
            return
        task = StrengthenTask(
            owner=self.publisher.owner,
            problem=verified.problem,
            upload=self.upload.id,
            progress_id=self.job.id,
            seed=await run_in_threadpool(self._secret_seed),
            needs=languages_to_judge(verified.problem),
            prefers=_languages_of(verified.problem),
        )
        found = await self.publisher.queue.perform(task)
        self.tell("warning" if found.offers else "good", found.summary)
        self.tell("warning", found.warnings)
        self.tell("note", found.notes)
        self.result.offers = found.offers

    async def make_answers(self, *, again: bool) -> None:
        """Writes the reference's outputs into the draft: where a case has no answer or, `again`, for all."""
        problem = await self._read()
        if problem.reference is None or problem.interactive:
            raise ProblemError(
                msg("draft_lacks_reference", "Answers come from a reference that reads the input alone.")
            )
        wanted = [case for case in problem.cases if again or not case.answer]
        if wanted:
            cases = tuple(case.model_copy(update={"answer": None, "leeway": None}) for case in wanted)
            ties = tuple({case.name for case in cases}.intersection(problem.deliberate_ties))
            alone = _with_reference_alone(problem, cases=cases, deliberate_ties=ties, groups=())
            answered = (
                await self.publisher.verify(alone, self.upload, is_whole=len(wanted) == len(problem.cases))
            ).problem
            answers = {case.name: case.answer for case in answered.cases}
            names = await run_in_threadpool(names_of, self.draft.tree)
            await self._put_files(
                {f"data/{case}.ans": answers[name] for case, name in names.items() if name in answers}
            )
        self.tell("good", [msg("draft_answered", "Answers written: {count}.", count=len(wanted))])

    async def generate(self) -> None:
        problem = await self._read(require_cases=False)
        task = GenerateTask(
            owner=self.publisher.owner,
            problem=problem,
            upload=self.upload.id,
            progress_id=self.job.id,
            seed=secrets.randbits(31),
            prefers=_languages_of(problem),
        )
        made = await self.publisher.queue.perform(task)
        outdated = [
            f"data/{case}.{end}"
            for case in cases_of(self.draft.tree)
            if is_added(case)
            for end in ("in", "ans")
        ]
        await self._put_files({LEEWAY: None, **dict.fromkeys(outdated), **made.files})
        count = sum(path.endswith(".in") for path in made.files)
        self.tell("note", made.notes)
        self.tell("good", [msg("draft_generated", "Cases generated: {count}.", count=count)])

    async def try_program(self, trial: Trial) -> None:
        """Judges a program as a submission would be, and stores nothing."""
        problem = await self._read()
        # Verification also finds where rounding may differ, without which a right program could fail here.
        checked = (await self.publisher.verify(_with_reference_alone(problem), self.upload)).problem
        if refusal := CaseRunner(checked, self.upload).language_refusal(trial.language):
            raise Invalid(refusal)
        slug = self.draft.slug if self.draft.based_on else ""
        taught = await run_in_threadpool(self.publisher.catalog.taught, slug)
        task = TrialTask(
            owner=self.publisher.owner,
            problem=checked.model_copy(update={"mistakes": (*problem.mistakes, *taught.values())}),
            upload=self.upload.id,
            progress_id=self.job.id,
            needs=languages_to_judge(problem),
            **vars(trial),
        )
        self.result.trial = TrialResult.of(await self.publisher.queue.perform(task), self.locale)

    async def publish(self, based_on: int, visibility: Visibility | None) -> None:
        """Publishes the draft as a whole: what was removed from it goes."""
        change = Change(await self._read())
        options = PublishOptions(based_on, visibility=visibility, starts_hidden=True)
        done = await self.publisher.publish(self.draft.slug, lambda _: change, options, self.upload)
        await run_in_threadpool(Drafts(self.publisher.catalog).mark_published, self.draft, done.version)
        self._tell_report(done.report)
        self.tell("change", done.differences)
        self.result.version = done.version

    def tell(self, level: Level, messages: Iterable[Message]) -> None:
        self.result.findings += [
            DraftFinding(
                level=level,
                text=translate(message, self.locale),
                places=self.places.of(message) if level in ("error", "warning") else [],
                message=message,
            )
            for message in messages
        ]

    def _secret_seed(self) -> int:
        """Returns the seed of the draft's generated cases, or a new one where they have none."""
        tree = self.draft.tree
        kept = tree.file(SEED).head().strip() if SEED in tree else b""
        return (int(kept[:100]) if kept.isdigit() else 0) or secrets.randbits(128)

    def _tell_report(self, report: Report) -> None:
        self.tell("good" if report.verified else "warning", [report.summary])
        self.tell("warning", report.warnings)
        self.tell("note", report.notes)

    async def _read(self, *, require_cases: bool = True) -> Problem:
        def read() -> Problem:
            self.job.progress(msg("step_reading_draft", "Reading the draft"), 0)
            tree = self.draft.tree
            blank = blank_cases(tree)
            self.tell(
                "warning",
                [msg("draft_case_blank", "{case} is empty, so it was left out", case=each) for each in blank],
            )
            paths = tree.entries.keys() - {f"data/{case}.in" for case in blank}
            files = resolve_links({path: tree.file(path) for path in sorted(paths)})
            with scratch_store(self.publisher.scratch) as store:
                package = Package(files, store, "UTF-8")
                title = self.draft.slug or "?"
                if self.draft.is_quiz:
                    imported = read_quiz(package, title)
                else:
                    imported = read_icpc(package, None, title, require_cases=require_cases)
                self.upload.stage(imported.problem.blobs(), store)
            self.tell("warning", imported.warnings)
            return imported.problem

        return await run_in_threadpool(read)

    async def _put_files(self, files: dict[str, Blob | None]) -> None:
        put = Drafts(self.publisher.catalog).put_files
        changed = await run_in_threadpool(put, self.draft.id, files, self.draft.revision)
        self.result.revision = changed.revision


@dataclass(frozen=True)
class Workbench:
    publisher: Publisher
    jobs: Jobs
    locale: str

    async def start(self, id: str, action: Callable[[Work], Awaitable[object]]) -> Job:
        return await self._start(await run_in_threadpool(Drafts(self.publisher.catalog).get, id), action)

    async def start_trial(self, id: str, trial: Trial) -> Job:
        await run_in_threadpool(self.publisher.queue.require_languages, [trial.language])
        return await self.start(id, partial(Work.try_program, trial=trial))

    async def start_publishing(self, id: str, wanted: PublishRequest, seen: int | None) -> Job:
        draft, based_on = await run_in_threadpool(self._check_publishable, id, wanted.overwrite, seen)
        return await self._start(
            draft, partial(Work.publish, based_on=based_on, visibility=wanted.visibility)
        )

    def _check_publishable(self, id: str, overwrite: bool, seen: int | None) -> tuple[Draft, int]:
        """The draft, and the version that it is to follow."""
        catalog = self.publisher.catalog
        draft = Drafts(catalog).get(id)
        if seen not in (None, draft.revision):
            raise changed_meanwhile()
        if not re.fullmatch(SLUG_PATTERN, draft.slug):
            raise Invalid(
                msg("draft_lacks_slug", "Give the problem a short name, of a–z, digits, - and _ only.")
            )
        if not titles_of(draft):
            raise Invalid(msg("last_title", "A problem needs a title in at least one language."))
        current = catalog.current(draft.slug)
        if current and not draft.based_on:
            raise Conflict(
                msg("draft_slug_taken", "Another problem has the short name {slug}.", slug=draft.slug)
            )
        if current and current.version.version != draft.based_on and not overwrite:
            raise Conflict(
                msg(
                    "draft_outdated",
                    "Version {version} was published after this draft was opened, and changed {changes}. "
                    "The draft would undo it.",
                    version=current.version.version,
                    changes=self.publisher.changes_since(draft.based_on, current),
                )
            )
        return draft, current.version.version if current else 0

    async def _start(self, draft: Draft, action: Callable[[Work], Awaitable[object]]) -> Job:
        async def run(job: Running) -> DraftResult:
            publisher = replace(self.publisher, progress_id=job.id)
            result = DraftResult(revision=draft.revision)
            places = await run_in_threadpool(PlaceFinder, draft.tree)
            async with publisher.upload() as upload:
                work = Work(publisher, draft, self.locale, job, upload, places, result)
                try:
                    await action(work)
                except ProblemError as error:
                    work.tell("error", [error.message])
            return result

        return await self.jobs.start(KIND, draft.id, self.locale, run)


def _languages_of(problem: Problem) -> dict[str, int]:
    """Returns what a worker should have to run all of the problem's programs, each worth the same."""
    return dict.fromkeys(map(needed_language, [*problem.programs(), *filter(None, [problem.generator])]), 1)


def _with_reference_alone(problem: Problem, **changes: object) -> Problem:
    """The problem without the programs that need not pass or fail for its answers to be made."""
    solutions = (problem.reference,) if problem.reference else ()
    return problem.model_copy(update={"solutions": solutions, "mistakes": (), "pool": (), **changes})
