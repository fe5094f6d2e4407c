"""HUSTOJ's scores, which stand in the names of cases: `a[10].in` earns 10 points."""

import re
from collections import defaultdict
from collections.abc import Sequence

from judge.model.problem import Case, Group
from judge.packages.other_judges.conversion import groups_by_score
from judge.packages.rules import check_group_count

_SCORE = re.compile(r"[^\[]+\[(\d{1,9})\]")
_UNSTATED_SCORE = 10


def scored_by_names(cases: Sequence[Case], names: Sequence[str]) -> tuple[list[Case], list[Group]]:
    """Returns the cases in their groups, or as they are if no hidden case's name has a score.

    Cases whose names agree up to the first dot are a subtask, which earns its points only as a whole.
    """
    stated = {n: _SCORE.match(name) for n, name in enumerate(names) if not cases[n].sample}
    if not any(stated.values()):
        return list(cases), []
    scores = {n: int(found[1]) if found else _UNSTATED_SCORE for n, found in stated.items()}
    by_stem: dict[str, list[int]] = defaultdict(list)
    for n in scores:
        by_stem[names[n].partition(".")[0] or str(n)].append(n)
    alone = [members[0] for members in by_stem.values() if not members[1:]]
    groups, group_names = groups_by_score("tests", [scores[n] for n in alone])
    group_of = dict(zip(alone, group_names, strict=True))
    for number, members in enumerate((each for each in by_stem.values() if each[1:]), 1):
        groups.append(Group(name=f"subtask{number}", points=sum(scores[n] for n in members)))
        group_of |= dict.fromkeys(members, groups[-1].name)
    check_group_count(len(groups))
    return [case.model_copy(update={"group": group_of.get(n)}) for n, case in enumerate(cases)], groups
