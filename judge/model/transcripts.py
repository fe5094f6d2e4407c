"""Samples of interactive problems, in the form of the ICPC format's `.interaction` files."""

from itertools import groupby
from typing import Literal

from pydantic import BaseModel

from judge.model.messages import msg
from judge.model.problem import ProblemError


class Turn(BaseModel):
    """What one side says before the other speaks."""

    speaker: Literal["judge", "program"]
    text: str


def turns_of(transcript: str) -> list[Turn]:
    """Parses a transcript. Lines from the judge start with `<`, and those from the program with `>`."""
    lines = [(number, line) for number, line in enumerate(transcript.split("\n"), 1) if line.strip()]
    for number, line in lines:
        if line[0] not in "<>":
            raise ProblemError(
                msg(
                    "transcript_line_unmarked",
                    "line {line} must start with < (the judge speaks) or > (the program speaks)",
                    line=number,
                )
            )
    return [
        Turn(speaker="judge" if mark == "<" else "program", text="".join(line[1:] + "\n" for line in said))
        for mark, said in groupby((line for _, line in lines), key=lambda line: line[0])
    ]
