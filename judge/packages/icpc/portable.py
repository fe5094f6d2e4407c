"""What an export must say otherwise than we store it, and how emberjudge.yaml brings ours back.

The format wants every text to name its locale, and every group's score to be a whole number.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from judge.model.problem import Group, Problem, Text
from judge.packages.extras import ExtrasYaml
from judge.packages.locales import UNSTATED, likely_locale

_TEXTS = ("title", "statement", "editorial")
_LARGEST_SCALE = 10_000


def with_stated_locales(problem: Problem) -> tuple[Problem, dict[str, str]]:
    """The problem with a locale for each text that had none, and those locales by the text's field."""
    stated = [locale for locale in problem.statement if locale != UNSTATED]
    likely = [likely_locale(problem.statement[UNSTATED])] if UNSTATED in problem.statement else []
    chosen, texts = {}, {}
    for name in _TEXTS:
        text: Text = getattr(problem, name)
        free = (locale for locale in (*likely, *stated, "en", "zh") if locale not in text)
        if UNSTATED in text and (locale := next(free, None)):
            chosen[name], texts[name] = locale, _renamed(text, UNSTATED, locale)
    return problem.model_copy(update=texts), chosen


def whole_scores(groups: Sequence[Group]) -> list[int]:
    """Whole numbers in the proportions of the groups' points: exactly, for any usual points."""
    exact = [Fraction(group.points).limit_denominator(_LARGEST_SCALE) for group in groups]
    scale = min(math.lcm(*(each.denominator for each in exact)), _LARGEST_SCALE**2)
    return [round(each * scale) for each in exact]


def as_stored(problem: Problem, extras: ExtrasYaml) -> Problem:
    """Undoes both. Points that someone has changed since the export stay as they are."""
    changes: dict[str, object] = {}
    for name, locale in extras.unstated_locales.items():
        if UNSTATED not in (text := getattr(problem, name)):
            changes[name] = _renamed(text, locale, UNSTATED)
    groups = [
        group.model_copy(update={"points": extras.group_points.get(group.name, group.points)})
        for group in problem.groups
    ]
    if whole_scores(groups) == [group.points for group in problem.groups]:
        changes["groups"] = tuple(groups)
    return problem.model_copy(update=changes)


def _renamed(text: Text, old: str, new: str) -> Text:
    return dict(sorted((new if locale == old else locale, each) for locale, each in text.items()))
