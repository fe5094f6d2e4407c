"""What verification has to tell a problem's author."""

from pydantic import BaseModel

from judge.model.messages import Message, msg
from judge.model.problem import Problem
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

    @classmethod
    def of_quiz(cls, quiz: Problem) -> "Report":
        """Its reader has checked all that can be, and nothing needs to run."""
        count = len(quiz.questions)
        summary = msg("quiz_checked", "a quiz, whose questions are well formed: {count}", count=count)
        return cls(verified=True, summary=summary, cases=count)

    def with_import(self, imported: Imported) -> "Report":
        """This report, after what reading the package had to say."""
        format = msg("format_plain", "plain") if imported.format == "plain" else imported.format
        notes = [msg("read_as", "read as {format}", format=format), *imported.notes, *self.notes]
        return self.model_copy(update={"notes": notes, "warnings": [*imported.warnings, *self.warnings]})
