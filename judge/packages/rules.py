"""What every reader checks and assumes in the same way."""

import math
from collections.abc import Sequence

from judge.packages import limits
from judge.problem import MAX_OUTPUT_LIMIT_MB, MAX_TIME_LIMIT_MS, Case, ProblemError, Source

UNTITLED = "Untitled problem"


def check_time_limit(milliseconds: float, origin: str) -> int:
    if not 1 <= milliseconds <= MAX_TIME_LIMIT_MS:
        raise ProblemError(
            f"{origin}: the time limit must be from 1 to {MAX_TIME_LIMIT_MS} ms, not {milliseconds:g}"
        )
    return round(milliseconds)


def check_case_count(count: int) -> None:
    if count > limits.MAX_CASES:
        raise ProblemError(f"the package has {count:,} cases; the limit is {limits.MAX_CASES:,}")


def check_checker(checker: Source, origin: str) -> Source:
    if any("score.txt" in text or "score_multiplier.txt" in text for text in checker.files.values()):
        raise ProblemError(f"{origin}: checkers that give partial scores (score.txt) are not supported")
    return checker


def missing_answer(name: str) -> ProblemError:
    return ProblemError(f"{name}: this input has no answer, and there is no reference solution to make one")


def case_warnings(cases: Sequence[Case]) -> list[str]:
    all_public = cases and all(case.sample for case in cases)
    return ["every case is a sample, so learners can see all the answers"] if all_public else []


def output_limit_for(cases: Sequence[Case]) -> int:
    """In MB: the default, or twice the longest answer if that is more."""
    longest = max((case.answer.size for case in cases if case.answer), default=0)
    return min(max(limits.DEFAULT_OUTPUT_LIMIT_MB, math.ceil(2 * longest / limits.MIB)), MAX_OUTPUT_LIMIT_MB)
