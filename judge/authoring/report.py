"""What verification has to tell a problem's author."""

from pydantic import BaseModel

from judge.model.messages import Message, msg
from judge.packages import Imported


class Checked(BaseModel):
    """How one solution or known mistake did on the cases."""

    name: str
    slowest_ms: int
    failed: list[str]  # the cases that it fails


class Report(BaseModel):
    verified: bool = False  # a solution passed every case
    summary: Message = msg(
        "unverified_no_solution", "unverified: there is no solution to check the answers with"
    )
    time_limit_ms: int = 0
    cases: int = 0
    notes: list[Message] = []
    warnings: list[Message] = []
    solutions: list[Checked] = []
    mistakes: list[Checked] = []

    def with_import(self, imported: Imported) -> "Report":
        """This report, after what reading the package had to say."""
        format = msg("format_plain", "plain") if imported.format == "plain" else imported.format
        notes = [msg("read_as", "read as {format}", format=format), *imported.notes, *self.notes]
        return self.model_copy(update={"notes": notes, "warnings": [*imported.warnings, *self.warnings]})
