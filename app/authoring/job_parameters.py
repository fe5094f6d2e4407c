"""The parameters of jobs that the API and the pages share."""

from typing import Annotated

from fastapi import Path

from app.authoring.jobs import Jobs
from app.core.parts import needs

JobsDep = Annotated[Jobs, needs(Jobs)]
JobId = Annotated[str, Path(pattern="^[0-9a-f]{32}$")]
