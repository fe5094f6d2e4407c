"""Where an export puts each group and case.

The format judges in lexicographic order and allows few characters in names. Names that fit are kept;
the others are numbered, so that other judges run the cases in our order too.
"""

from dataclasses import dataclass

from judge.model.problem import Case, Problem
from judge.packages.icpc.data import judging_order
from judge.packages.names import is_portable, simplified

_MAX_DEPTH = 5


@dataclass(frozen=True)
class Layout:
    group_folders: dict[str, str]  # by group name: its folder in data/secret
    folders: dict[str, list[Case]]  # sample, secret or secret/<group>: the cases in it
    paths: dict[str, str]  # by case name, in judging order: its path in data/, without an ending


def lay_out(problem: Problem) -> Layout:
    names = [group.name for group in problem.groups]
    group_folders = dict(zip(names, _file_names(names, max_depth=1), strict=True))
    folders: dict[str, list[Case]] = {"sample": [], "secret": []}
    folders |= {f"secret/{folder}": [] for folder in group_folders.values()}
    for case in problem.cases:
        hidden = f"secret/{group_folders[case.group]}" if case.group in group_folders else "secret"
        folders["sample" if case.sample else hidden].append(case)

    paths = dict.fromkeys((case.name for case in problem.cases), "")
    for folder, cases in folders.items():
        wanted = [case.name.removeprefix(folder + "/").removeprefix("secret/") for case in cases]
        for case, name in zip(cases, _file_names(wanted, _MAX_DEPTH), strict=True):
            paths[case.name] = f"{folder}/{name}"
    return Layout(group_folders, folders, paths)


def _file_names(wanted: list[str], max_depth: int) -> list[str]:
    portable = all(name.count("/") < max_depth and all(map(is_portable, name.split("/"))) for name in wanted)
    distinct = len({name.lower() for name in wanted}) == len(wanted)
    if portable and distinct and wanted == sorted(wanted, key=judging_order):
        return wanted
    width = len(str(len(wanted)))
    return [f"{number:0{width}}-{simplified(name)}".rstrip("-") for number, name in enumerate(wanted, 1)]
