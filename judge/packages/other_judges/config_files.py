"""The settings beside a problem's cases, all read as Hydro's: its config.yaml and config.ini, and Luogu's."""

import posixpath
import re
from collections import defaultdict

from pydantic import Field

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.other_judges.conversion import unreadable_limit
from judge.packages.other_judges.hydro_config import Config, Subtask, Test
from judge.packages.package import Package, missing_file, prefix_errors
from judge.packages.plain import Pair
from judge.packages.rules import check_case_count
from judge.packages.yaml_files import Section, parse_yaml, read_yaml, validated

CONFIG = re.compile(r"config\.(ya?ml|ini)", re.I)

_LUOGU_KEY = re.compile(rb"(?mi)^\S+\.in[\"']? *:")
_INI_LINE = re.compile(r"([^|]+)\|([^|]*)\|([\d.]+)\|(\d{1,9})(?:\|(\d*))?(?:\|.*)?")
_LEAST_MEMORY_KB = 4096  # a smaller number was meant as megabytes


class _LuoguCase(Section, extra="forbid"):
    timeLimit: int = 1000
    memoryLimit: int = 256 * 1024
    score: float = Field(0, ge=0, le=1e9)
    subtaskId: int = 0
    isPretest: bool = False


def read_config(package: Package, name: str, pairs: list[Pair], *, strict: bool) -> Config:
    """Reads a file of any of these kinds. With `strict`, a key that Hydro does not know is refused."""
    is_ini = name.lower().endswith(".ini")
    if not (is_ini or (name and _LUOGU_KEY.search(package.head(name)))):
        return read_yaml(package, name, Config, strict=strict)
    text = package.text(name, limits.MAX_YAML_BYTES)
    with prefix_errors(name):
        return _from_ini(package, posixpath.dirname(name), text) if is_ini else _from_luogu(text, pairs)


def _from_ini(package: Package, folder: str, text: str) -> Config:
    """The number of cases, then a line for each. Their files may lie in Input/ and Output/."""
    count, *lines = text.split() or [""]
    found = [_INI_LINE.fullmatch(line) for line in lines[: int(count[:9])]] if count.isdecimal() else []
    if not found or not all(found) or str(len(found)) != count:
        raise ProblemError(
            msg(
                "config_ini_unreadable",
                "expected the number of cases, then `input|output|seconds|score` for each",
            )
        )
    paths = {name.lower(): f"/{name}" for name in package.files}

    def path(side: str, name: str) -> str:
        choices = (posixpath.join(folder, each, name).lower() for each in ("", side))
        return next((paths[each] for each in choices if each in paths), name)

    cases = [
        Test(
            input=path("input", line[1]),
            output=path("output", line[2]),
            time=f"{line[3]}s",
            score=int(line[4]),
            memory=f"{line[5]}k" if line[5] else "",
        )
        for line in filter(None, found)
    ]
    return Config(cases=cases)


def _from_luogu(text: str, pairs: list[Pair]) -> Config:
    """Settings by the name of each input.

    Whether a subtask earns its cases' sum or their least score is set on Luogu's site, so the total tells.
    """
    check_case_count(len(pairs))
    settings = validated(parse_yaml(text), Section).model_extra or {}
    inputs = {posixpath.basename(pair.inputs[0]): pair for pair in pairs}
    if missing := settings.keys() - inputs.keys():
        raise missing_file(min(missing))
    by_subtask: dict[int, list[Test]] = defaultdict(list)
    for name, pair in inputs.items():
        with prefix_errors(name):
            case = validated(settings.get(name, {}), _LuoguCase)
            if case.memoryLimit < _LEAST_MEMORY_KB:
                raise unreadable_limit("memoryLimit", f"{case.memoryLimit} KB")
        stated = {"time": str(case.timeLimit), "memory": f"{case.memoryLimit}k", "score": case.score}
        by_subtask[case.subtaskId].append(Test.of(pair).model_copy(update=stated))
    cases = [case for id in sorted(by_subtask) for case in by_subtask[id]]
    if len(by_subtask) == 1 or sum(case.score for case in cases) in (0, 100):
        return Config(cases=cases)
    least = {id: min(case.score for case in own) for id, own in by_subtask.items()}
    if sum(least.values()) != 100:
        raise ProblemError(
            msg(
                "luogu_scores_unclear",
                "the scores make 100 neither case by case nor subtask by subtask, so their rule is unclear",
            )
        )
    return Config(subtasks=[Subtask(id=id, score=least[id], cases=own) for id, own in by_subtask.items()])
