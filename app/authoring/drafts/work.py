"""A draft's long work: verifying, answering, generating, trying and publishing.

Each is a job. It reads the draft as it was when the job began, so the author can go on typing.
"""

import re
import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from fastapi.concurrency import run_in_threadpool

from app.authoring.drafts.cases import names_of
from app.authoring.drafts.fields import titles_of
from app.authoring.drafts.findings import Places
from app.authoring.drafts.receiving import scratch_store
from app.authoring.drafts.schemas import Finding, Outcome, Publication, Trial, TrialResult
from app.authoring.drafts.storage import Draft, Drafts
from app.authoring.drafts.tasks import GenerateTask, TrialTask
from app.authoring.drafts.tree import changed_meanwhile
from app.authoring.jobs import Job, Jobs, Running
from app.core.errors import Conflict, Invalid
from app.core.translation import translate
from app.problems import SLUG_PATTERN
from app.problems.catalog import Current, Superseded
from app.problems.editing import edited_parts
from app.problems.publishing import Publisher
from app.problems.uploads import Upload
from judge.checking.programs import languages_to_judge, needed_language
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.model.problem import Problem, ProblemError, Visibility
from judge.packages.icpc.reader import read_icpc
from judge.packages.leeway import LEEWAY
from judge.packages.package import Package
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
    places: Places
    outcome: Outcome

    async def verify(self) -> Problem:
        verified = await self.publisher.verify(await self._read(), self.upload)
        report = verified.report
        self.tell("good" if report.verified else "warning", [report.summary])
        self.tell("warning", report.warnings)
        self.tell("note", report.notes)
        return verified.problem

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
            answered = (await self.publisher.verify(alone, self.upload)).problem
            answers = {case.name: case.answer for case in answered.cases}
            names = await run_in_threadpool(names_of, self.draft.tree)
            await self._place(
                {f"data/{case}.ans": answers[name] for case, name in names.items() if name in answers}
            )
        self.tell("good", [msg("draft_answered", "Answers written: {count}.", count=len(wanted))])

    async def generate(self) -> None:
        problem = await self._read(require_cases=False)
        programs = [*problem.programs(), *filter(None, [problem.generator])]
        task = GenerateTask(
            owner=self.publisher.owner,
            problem=problem,
            upload=self.upload.id,
            progress_id=self.job.id,
            seed=secrets.randbits(31),
            prefers=dict.fromkeys(map(needed_language, programs), 1),
        )
        made = await self.publisher.queue.perform(task)
        await self._place({LEEWAY: None, **made.files})
        count = sum(path.endswith(".in") for path in made.files)
        self.tell("good", [msg("draft_generated", "Cases generated: {count}.", count=count)])
        self.tell("note", made.notes)

    async def try_program(self, trial: Trial) -> None:
        """Judges a program as a submission would be, and stores nothing."""
        problem = await self._read()
        # Verification also finds where rounding may differ, without which a right program could fail here.
        checked = (await self.publisher.verify(_with_reference_alone(problem), self.upload)).problem
        if refusal := CaseRunner(checked, self.upload).language_refusal(trial.language):
            raise Invalid(refusal)
        task = TrialTask(
            owner=self.publisher.owner,
            problem=checked.model_copy(update={"mistakes": problem.mistakes}),
            upload=self.upload.id,
            progress_id=self.job.id,
            needs=languages_to_judge(problem),
            **vars(trial),
        )
        self.outcome.trial = TrialResult.of(await self.publisher.queue.perform(task), self.locale)

    async def publish(self, current: Current | None, visibility: Visibility | None) -> None:
        """Unlike an upload, this keeps nothing of the live version: what was removed in the draft goes."""
        problem = await self.verify()
        self.outcome.version = await run_in_threadpool(self._publish, problem, current, visibility)

    def tell(self, level: Literal["error", "warning", "note", "good"], messages: Iterable[Message]) -> None:
        self.outcome.findings += [
            Finding(
                level=level,
                text=translate(message, self.locale),
                places=self.places.of(message) if level in ("error", "warning") else [],
                message=message,
            )
            for message in messages
        ]

    def _publish(self, problem: Problem, current: Current | None, visibility: Visibility | None) -> int:
        catalog = self.publisher.catalog
        if current and current.problem.time_limit_ms == problem.time_limit_ms:
            # A package states a limit or the rule for one, and a stored problem may have both.
            problem = problem.model_copy(update={"limit_rule": current.problem.limit_rule})
        edits = (
            current.edits | edited_parts(current.problem, problem) if current else edited_parts(None, problem)
        )
        try:
            version = catalog.publish(
                self.draft.slug,
                problem,
                problem.fingerprint(),
                upload=self.upload,
                based_on=current.version.version if current else 0,
                edits=edits,
                listed=None if current else True,
                visibility=visibility or (None if current else Visibility.HIDDEN),
            ).version
        except Superseded:
            raise _outdated(catalog.live(self.draft.slug).version) from None
        Drafts(catalog).mark_published(self.draft, version)
        return version

    async def _read(self, *, require_cases: bool = True) -> Problem:
        def read() -> Problem:
            self.job.progress(msg("step_reading_draft", "Reading the draft"), 0)
            tree = self.draft.tree
            files = resolve_links({path: tree.file(path) for path in tree.entries})
            with scratch_store(self.publisher.scratch) as store:
                package = Package(files, store, "UTF-8")
                imported = read_icpc(package, None, self.draft.slug or "?", require_cases=require_cases)
                self.upload.stage(imported.problem.blobs(), store)
            self.tell("warning", imported.warnings)
            return imported.problem

        return await run_in_threadpool(read)

    async def _place(self, files: dict[str, Blob | None]) -> None:
        place = Drafts(self.publisher.catalog).place
        placed = await run_in_threadpool(place, self.draft.id, files, self.draft.revision)
        self.outcome.revision = placed.revision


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

    async def start_publishing(self, id: str, wanted: Publication, seen: int | None) -> Job:
        draft, current = await run_in_threadpool(self._check_publishable, id, wanted.overwrite, seen)
        return await self._start(draft, partial(Work.publish, current=current, visibility=wanted.visibility))

    def _check_publishable(self, id: str, overwrite: bool, seen: int | None) -> tuple[Draft, Current | None]:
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
            raise _outdated(current.version.version)
        return draft, current

    async def _start(self, draft: Draft, action: Callable[[Work], Awaitable[object]]) -> Job:
        async def run(job: Running) -> Outcome:
            publisher, outcome = replace(self.publisher, progress_id=job.id), Outcome(revision=draft.revision)
            places = await run_in_threadpool(Places, draft.tree)
            async with publisher.upload() as upload:
                work = Work(publisher, draft, self.locale, job, upload, places, outcome)
                try:
                    await action(work)
                except ProblemError as error:
                    work.tell("error", [error.message])
            return outcome

        return await self.jobs.start(KIND, draft.id, self.locale, run)


def _with_reference_alone(problem: Problem, **changes: object) -> Problem:
    """The problem without the programs that need not pass or fail for its answers to be made."""
    solutions = (problem.reference,) if problem.reference else ()
    return problem.model_copy(update={"solutions": solutions, "mistakes": (), "pool": (), **changes})


def _outdated(version: int) -> Conflict:
    return Conflict(
        msg(
            "draft_outdated",
            "Version {version} was published after this draft was opened. The draft would undo it.",
            version=version,
        )
    )
