"""The parameters of jobs that the API and the pages share."""

from typing import Annotated

from fastapi import Depends, Path

from app.accounts.auth import Teacher
from app.authoring.jobs import Jobs
from app.core.parts import needs


async def _jobs(user: Teacher, jobs: Annotated[Jobs, needs(Jobs)]) -> Jobs:
    return jobs.of(user.owner_id)


JobsDep = Annotated[Jobs, Depends(_jobs)]
JobId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]
