"""The parameters that the API and the pages share, to find submissions."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import BeforeValidator

from app.accounts.auth import SignedIn
from app.language import Lang
from app.service import Services
from app.submissions import reading
from app.submissions.schemas import Submission
from judge.results import Verdict

ProblemFilter = Annotated[str | None, Query(pattern=r"^[\w-]*$")]
VerdictFilter = Annotated[Verdict | None, BeforeValidator(lambda given: given or None)]  # `?verdict=` is any


def _visible(id: int, user: SignedIn, service: Services, locale: Lang) -> Submission:
    return reading.get_submission(service.catalog, user, id, locale)


Visible = Annotated[Submission, Depends(_visible)]
