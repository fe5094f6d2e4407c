"""Hydro's subtasks, listed in config.yaml or found by the names of files, as cases and groups."""

import posixpath
import re
from collections import defaultdict

from judge.model.blobs import Blob
from judge.model.messages import msg
from judge.model.problem import Case, Group, ProblemError
from judge.packages.names import check_name
from judge.packages.other_judges.conversion import groups_by_score, unsupported
from judge.packages.other_judges.hydro_config import Config, Subtask, Test
from judge.packages.package import Package
from judge.packages.plain import Pair
from judge.packages.rules import check_case_count, check_group_count

_IN_SUBTASK = re.compile(r"(\d{1,9})[-_]\d+$")  # 2-3.in is the third case of subtask 2
_NO_FILE = ("", "/dev/null")


def subtasks_of(config: Config, pairs: list[Pair]) -> list[Subtask]:
    """Each with its id and its cases, in order. Files are found by name only where none are listed."""
    if config.cases:
        return [Subtask(id=1, type="sum", cases=config.cases)]
    listed = [
        each.model_copy(update={"id": n}) if each.id is None else each
        for n, each in enumerate(config.subtasks, 1)
    ]
    if len({each.id for each in listed}) < len(listed):
        raise ProblemError(msg("subtask_id_repeated", "two subtasks have the same id"))
    found: dict[int | None, list[Test]] = defaultdict(list)
    types: dict[int | None, str] = {}
    for pair in pairs:
        id = int(numbered[1]) if (numbered := _IN_SUBTASK.search(pair.name)) else 1
        types.setdefault(id, "min" if numbered else "sum")
        found[id].append(Test.of(pair))
    subtasks = [each.model_copy(update={"cases": each.cases or found[each.id]}) for each in listed]
    if not any(each.cases for each in listed):
        unlisted = types.keys() - {each.id for each in listed}
        subtasks += [Subtask(id=id, type=types[id], cases=found[id]) for id in unlisted]
    check_case_count(sum(len(each.cases) for each in subtasks))
    return sorted(subtasks, key=lambda each: each.id or 0)


def read_subtasks(
    package: Package, folder: str, subtasks: list[Subtask], *, has_tool: bool
) -> tuple[list[Case], list[Group]]:
    """A checker or interactor can do without answers. Otherwise a case that has none is left without."""
    cases: dict[str, Case] = {}
    groups: list[Group] = []
    implied: dict[int | None, list[str]] = {}  # by subtask: the groups that pass whenever it does
    for subtask, points in zip(subtasks, _scores([each.score for each in subtasks], 100), strict=True):
        own, names = _groups(subtask, points)
        if unknown := set(subtask.requires).difference(implied):
            raise ProblemError(
                msg(
                    "subtask_requires_unknown",
                    "subtask {id} requires {other}, which is no earlier subtask",
                    id=subtask.id or 0,
                    other=min(unknown),
                )
            )
        needed = {name for id in subtask.requires for name in implied[id]}
        requires = tuple(group.name for group in groups if group.name in needed)
        implied[subtask.id] = [*requires, *(group.name for group in own)]
        groups += [group.model_copy(update={"requires": requires}) for group in own]
        check_group_count(len(groups))
        for test, group in zip(subtask.cases, names, strict=True):
            stem = posixpath.splitext(posixpath.basename(test.input))[0].strip(". ") or "case"
            name = check_name(f"secret/{group}/{stem}" if subtasks[1:] else f"secret/{stem}")
            name = f"{name}.{len(cases) + 1}" if name in cases else name
            given, answer = (_data(package, folder, file) for file in (test.input, test.output))
            cases[name] = Case(
                name=name,
                group=group,
                input=given or package.empty_data(),
                answer=answer or (package.empty_data() if has_tool else None),
            )
    return list(cases.values()), groups


def _groups(subtask: Subtask, points: float) -> tuple[list[Group], list[str]]:
    """A subtask's groups, and the name of each case's."""
    name, count = f"subtask{subtask.id}", len(subtask.cases)
    scores = [case.score for case in subtask.cases]
    if not count:
        raise ProblemError(msg("subtask_lacks_cases", "subtask {id} has no cases", id=subtask.id or 0))
    if subtask.type == "sum" and not any(scores):
        return [Group(name=name, points=points, rule="share")], [name] * count
    if subtask.type == "sum":
        return groups_by_score(name, _scores(scores, points))
    if subtask.type == "min" or (subtask.type == "max" and count == 1):
        return [Group(name=name, points=min(score or points for score in scores))], [name] * count
    raise unsupported(f"subtasks: type: {subtask.type}")


def _scores(given: list[float], total: float) -> list[float]:
    """Those that have no score share what is left of the total."""
    share = max(0, total - sum(given)) / max(1, given.count(0))
    return [score or share for score in given]


def _data(package: Package, folder: str, name: str) -> Blob | None:
    if name in _NO_FILE:
        return None
    return package.case_data(package.require(posixpath.normpath(posixpath.join(folder, name)).lstrip("/")))
