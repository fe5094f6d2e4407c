"""The parameters of classes and rosters that the API and the pages share."""

from typing import Annotated

from fastapi import Depends, Path, Query

from app.access.enrolment import Decisions
from app.accounts.roster import Layout, parse_columns
from app.accounts.schemas import ClassName
from app.core.encoding import StatedEncoding

ClassInPath = Annotated[ClassName, Path(pattern=r"\S")]


async def _layout(
    encoding: StatedEncoding = None,
    column: Annotated[
        list[str], Query(description="`HEADING=FIELD`, or `#3=FIELD` for a column with no heading.")
    ] = [],  # noqa: B006
    skip: Annotated[list[str], Query(description="A row to leave out: `LINE`, or `SHEET!LINE`.")] = [],  # noqa: B006
    include: Annotated[list[str], Query(description="A pupil's row that was taken for a remark.")] = [],  # noqa: B006
    class_name: Annotated[ClassName, Query(description="Puts every pupil in this class too.")] = "",
    prefix: Annotated[bool, Query(description="Begins each username with its class, as `7B-1`.")] = False,
) -> Layout:
    return Layout(encoding, parse_columns(column), set(skip), set(include), class_name, prefix)


async def _decisions(
    keep: Annotated[list[str], Query(description="Doubtful usernames that are the pupils' own.")] = [],  # noqa: B006
    take_back: Annotated[
        list[str], Query(description="Self-registered usernames to take from their holders for the pupils.")
    ] = [],  # noqa: B006
    remove_missing: Annotated[
        bool, Query(description="Takes those who are not in the file out of its classes.")
    ] = False,
) -> Decisions:
    return Decisions(keep, take_back, remove_missing)


RosterLayout = Annotated[Layout, Depends(_layout)]
RosterDecisions = Annotated[Decisions, Depends(_decisions)]
