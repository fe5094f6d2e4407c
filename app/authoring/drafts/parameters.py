"""The parameters of drafts that the API and the pages share."""

from typing import Annotated

from fastapi import Depends

from app.accounts.auth import Teacher
from app.authoring.drafts.schemas import DraftId
from app.authoring.drafts.storage import Draft, Drafts
from app.authoring.drafts.work import Workbench
from app.authoring.job_parameters import JobsDep
from app.core.locale import Locale
from app.core.parts import needs
from app.problems.parameters import Publishing

DraftsDep = Annotated[Drafts, needs(Drafts)]


def _own(id: DraftId, user: Teacher, drafts: DraftsDep) -> None:
    drafts.require_own(user, id)


def _draft(id: DraftId, drafts: DraftsDep) -> Draft:
    return drafts.get(id)


async def _workbench(publisher: Publishing, jobs: JobsDep, locale: Locale) -> Workbench:
    return Workbench(publisher, jobs, locale)


AS_OWNER = Depends(_own)
"""Admits only those who may open the draft that the path's `id` names."""

DraftDep = Annotated[Draft, Depends(_draft)]
WorkbenchDep = Annotated[Workbench, Depends(_workbench)]
