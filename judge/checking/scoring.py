"""Turns the verdicts of a submission's cases into a score from 0 to 100, rounded only when it is shown."""

from collections import defaultdict
from collections.abc import Sequence

from judge.model.problem import Group
from judge.model.results import CaseResult, Verdict


def score(groups: Sequence[Group], cases: Sequence[CaseResult]) -> float:
    passed: dict[str | None, list[bool]] = defaultdict(list)
    for case in cases:
        passed["sample" if case.sample else case.group].append(case.verdict is Verdict.AC)

    if total := sum(group.points for group in groups):
        earned = sum(
            group.points * (all(passed[group.name]) if group.rule == "all" else _share(passed[group.name]))
            for group in groups
            if all(all(passed[required]) for required in group.requires)
        )
        return 100 * (earned / total)
    scored = [case for case in cases if not case.sample] or cases
    return 100 * _share([case.verdict is Verdict.AC for case in scored])


def _share(passed: list[bool]) -> float:
    return sum(passed) / len(passed) if passed else 1.0
