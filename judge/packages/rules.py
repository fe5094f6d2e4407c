"""What every reader checks and assumes in the same way."""

import math
import posixpath
import re
from collections.abc import Sequence

from judge.checking.testlib import without_testlib
from judge.model.messages import Message, msg
from judge.model.problem import MAX_OUTPUT_LIMIT_MB, MAX_TIME_LIMIT_MS, Case, ProblemError, Source
from judge.packages import limits

UNTITLED = "Untitled problem"
THE_PARAMETER = msg("from_parameter", "the parameter")  # as the origin of a time limit
NO_STATEMENT = msg("problem_lacks_statement", "the problem has no statement")

_LIBRARIES = ("testlib.h", "validate.h", "validation.h", "validator.h")
_GIVES_SCORES = re.compile(r"score(_multiplier)?\.txt|\b(accept_with_score|quitpi?|_pc)\s*\(")


def check_time_limit(milliseconds: float, origin: str | Message) -> int:
    if not 1 <= milliseconds <= MAX_TIME_LIMIT_MS:
        raise ProblemError(
            msg(
                "time_limit_out_of_range",
                "{origin}: the time limit must be from 1 to {most} ms, not {given:g}",
                origin=origin,
                most=MAX_TIME_LIMIT_MS,
                given=milliseconds,
            )
        )
    return round(milliseconds)


def check_case_count(count: int) -> None:
    if count > limits.MAX_CASES:
        raise ProblemError(
            msg(
                "too_many_cases",
                "the package has {count:,} cases; the limit is {limit:,}",
                count=count,
                limit=limits.MAX_CASES,
            )
        )


def check_group_count(count: int) -> None:
    if count > limits.MAX_GROUPS:
        raise ProblemError(
            msg("too_many_subtasks", "the scoring needs more than {most} groups", most=limits.MAX_GROUPS)
        )


def check_problem_count(count: int) -> None:
    if count > limits.MAX_PROBLEMS:
        raise ProblemError(
            msg("too_many_problems", "the file has more than {limit:,} problems", limit=limits.MAX_PROBLEMS)
        )


def check_checker(checker: Source, origin: str) -> Source:
    # The usual libraries can all give scores, so only a call of theirs counts.
    own = (text for name, text in checker.files.items() if posixpath.basename(name) not in _LIBRARIES)
    if any(_GIVES_SCORES.search(without_testlib(text)) for text in own):
        raise ProblemError(
            msg(
                "checker_gives_scores",
                "{origin}: checkers that give partial scores (score.txt) are not supported",
                origin=origin,
            )
        )
    return checker


def time_limit_note(milliseconds: int, origin: str | Message) -> Message:
    return msg(
        "time_limit_origin",
        "time limit: {milliseconds} ms, from {origin}",
        milliseconds=milliseconds,
        origin=origin,
    )


def missing_answer(name: str) -> ProblemError:
    return ProblemError(
        msg(
            "input_without_answer",
            "{name}: this input has no answer, and there is no reference solution to make one",
            name=name,
        )
    )


def case_warnings(cases: Sequence[Case]) -> list[Message]:
    all_public = cases and all(case.sample for case in cases)
    return (
        [msg("all_cases_public", "every case is a sample, so learners can see all the answers")]
        if all_public
        else []
    )


def output_limit_for(cases: Sequence[Case]) -> int:
    """In MB: the default, or twice the longest answer if that is more."""
    longest = max((case.answer.size for case in cases if case.answer), default=0)
    return min(max(limits.DEFAULT_OUTPUT_LIMIT_MB, math.ceil(2 * longest / limits.MIB)), MAX_OUTPUT_LIMIT_MB)
