"""Shows staff all of one case of a submission. Hidden cases' outputs are not kept, so it runs again."""

from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from app.accounts.schemas import User
from app.core.errors import Forbidden, NotFound
from app.core.translation import translate, translate_differences
from app.problems.catalog import Catalog, Version
from app.queue.queue import Queue
from app.queue.tasks import Task
from app.submissions.reading import access_to_submission
from app.submissions.schemas import Submission
from judge.checking.programs import languages_to_judge
from judge.model.messages import msg
from judge.model.results import Verdict
from judge.scheduling.scheduler import on_slot
from judge.tutor.inspection import CaseReport, inspect_case


class Inspection(CaseReport):
    case: str
    judged_verdict: Verdict | None = Field(description="What the case got when the submission was judged.")
    verdict_differs: bool = Field(description="This run ended otherwise. The stored result stays as it is.")


class InspectTask(Task[CaseReport]):
    answer_type = CaseReport

    source: str
    problem: Version
    position: int

    async def run(self, catalog: Catalog) -> CaseReport:
        runner = await on_slot(lambda _: catalog.grader(self.problem).runner)
        return await inspect_case(runner, self.source, self.language, runner.problem.cases[self.position])


async def inspect(
    catalog: Catalog, queue: Queue, viewer: User, submission: Submission, number: int, locale: str
) -> Inspection:
    """Runs the case with this number, counted from 1, of the version that the submission was judged on."""
    if not (await run_in_threadpool(access_to_submission, catalog.database, viewer, submission.id)).is_staff:
        raise Forbidden(
            msg(
                "cases_not_shared",
                "Its hidden cases are for the problem's editors, and the staff of their exams.",
            )
        )
    version = Version(submission.problem, submission.problem_version)
    problem = await run_in_threadpool(catalog.problem, version)
    if not 1 <= number <= len(problem.cases):
        raise NotFound(
            msg("case_missing", "Its cases are numbered from 1 to {count}.", count=len(problem.cases))
        )
    report = await queue.perform(
        InspectTask(
            owner=viewer.id,
            language=submission.language,
            needs=languages_to_judge(problem),
            source=submission.source,
            problem=version,
            position=number - 1,
        )
    )
    translate_differences([report], locale)
    report.staff_message = report.staff_message and translate(report.staff_message, locale)
    name = problem.cases[number - 1].name
    judged = next((case.verdict for case in submission.cases if case.name == name), None)
    differs = judged not in (None, Verdict.SK, report.verdict)
    return Inspection(**vars(report), case=name, judged_verdict=judged, verdict_differs=differs)
