from fastapi import APIRouter

from app.accounts.auth import SignedIn, UserRoute
from app.core.long_requests import CANCEL_WHEN_GONE
from app.language import Lang
from app.runs import logic
from app.runs.schemas import MAX_STDIN_BYTES, NewRun, Run
from app.service import Services
from app.submissions.parameters import Visible
from judge.counterexample import Counterexample

router = APIRouter(tags=["runs"], route_class=UserRoute, dependencies=[CANCEL_WHEN_GONE])


@router.post("/runs", max_body_size=2 * MAX_STDIN_BYTES)
async def run(given: NewRun, user: SignedIn, service: Services, locale: Lang) -> Run:
    """Runs a program on your own input. With no expected output, `AC` means that it ended normally."""
    return await logic.run(service.catalog, service.queue, service.limits, user, given, locale)


@router.post("/submissions/{id}/counterexample")
async def find_counterexample(submission: Visible, user: SignedIn, service: Services) -> Counterexample:
    """The smallest public input on which the submission fails. It is never a hidden case."""
    return await logic.find_counterexample(service.queue, service.limits, user, submission)
