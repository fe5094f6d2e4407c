"""The runs' parts, as routes receive them."""

from typing import Annotated

from app.core.parts import needs
from app.runs.executions import Executor

ExecutorDep = Annotated[Executor, needs(Executor)]
