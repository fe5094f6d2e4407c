"""The parameters that the API and the pages share, to find submissions."""

from typing import Annotated

from fastapi import Depends, Query
from pydantic import BeforeValidator

from app.accounts.auth import SignedIn
from app.core.locale import Locale
from app.problems.parameters import CatalogDep
from app.submissions import reading
from app.submissions.schemas import Submission
from judge.model.results import Verdict

ProblemFilter = Annotated[str | None, Query(pattern=r"^[\w-]*$")]
VerdictFilter = Annotated[Verdict | None, BeforeValidator(lambda given: given or None)]  # `?verdict=` is any


def _visible(id: int, user: SignedIn, catalog: CatalogDep, locale: Locale) -> Submission:
    return reading.get_submission(catalog, user, id, locale)


Visible = Annotated[Submission, Depends(_visible)]
