"""Hydro's config.yaml. Each key that changes a verdict is obeyed or refused."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from judge.languages import FAMILIES
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.file_names import FileNames, checked_name
from judge.packages.other_judges.conversion import family_named, unreadable_limit, unsupported
from judge.packages.plain import Pair
from judge.packages.yaml_files import Section

BUILT_IN = ("default", "strict")  # the kinds of checker that need no program

_QUANTITY = re.compile(r"(\d{1,12}(?:\.\d*)?) ?([a-z]*)")
_MILLISECONDS = {"": 1, "s": 1000, "ms": 1, "us": 0.001}
_MEGABYTES = {"": 1} | {
    prefix + ending: size
    for prefix, size in (("k", 1 / 1024), ("m", 1), ("g", 1024))
    for ending in ("", "b", "ib")
}


class Limited(Section):
    time: str = ""
    memory: str = ""
    score: float = Field(0, ge=0, le=1e9)


class Test(Limited):
    id: Any = None
    input: str = ""
    output: str = ""

    @classmethod
    def of(cls, pair: Pair) -> "Test":
        # A leading slash keeps these from being taken as relative to the folder of config.yaml.
        return cls(input=f"/{pair.inputs[0]}", output=f"/{pair.answers[0]}" if pair.answers else "")


class Subtask(Limited):
    id: int | None = None
    type: str = "min"
    requires: list[int] = Field([], alias="if")
    cases: list[Test] = Field([])


class Program(Section):
    file: str
    lang: str = ""


class Config(Limited):
    type: str = "default"
    filename: str = ""
    checker_type: str = "default"
    checker: str | Program = ""
    interactor: str | Program = ""
    cases: list[Test] = Field([])
    subtasks: list[Subtask] = Field([], max_length=limits.MAX_CASES)
    langs: list[str] = Field([])
    time_limit_rate: dict[str, float] = Field({})
    memory_limit_rate: dict[str, float] = Field({})
    user_extra_files: list[str] = Field([])
    redirect: str = ""
    multi_pass: int = 0
    judge_extra_files: list[str] = Field([])
    answers: dict[str, Any] = Field({})  # of an objective problem
    validator: Any = None
    detail: Any = None

    def refuse_unsupported(self) -> None:
        if self.type not in ("default", "interactive"):
            raise unsupported(f"type: {self.type}")
        for key in ("user_extra_files", "redirect"):
            if getattr(self, key):
                raise unsupported(key)
        if self.type == "interactive" and self.checker and self.checker_type not in BUILT_IN:
            raise ProblemError(
                msg(
                    "checker_beside_interactor",
                    "a checker beside an interactor is not supported; let the interactor give the verdict",
                )
            )
        if self.multi_pass > 1:
            raise unsupported("multi_pass")
        if self._changes_a_limit(self.memory_limit_rate):
            raise unsupported("memory_limit_rate")

    def file_names(self) -> FileNames:
        if not self.filename or self.type == "interactive":
            return {}
        stem = checked_name(f"{self.filename}.out", "filename").removesuffix(".out")
        return {"input_file": f"{stem}.in", "output_file": f"{stem}.out"}

    def families(self) -> list[str]:
        return [_family(name) for name in self.langs] or list(FAMILIES)

    def time_limit_ms(self, subtasks: list[Subtask]) -> float:
        found = {_quantity("time", each or "1s", _MILLISECONDS) for each in self._of_cases("time", subtasks)}
        if len(found) > 1 or self._changes_a_limit(self.time_limit_rate):
            raise ProblemError(
                msg(
                    "hydro_time_limits_differ",
                    "the time limit differs by subtask, case or language (time_limit_rate), and a problem "
                    "here has one; give a time limit for it",
                )
            )
        return min(found, default=0)

    def memory_limit_mb(self, subtasks: list[Subtask]) -> float:
        found = {
            _quantity("memory", each or "256m", _MEGABYTES) for each in self._of_cases("memory", subtasks)
        }
        if len(found) > 1:
            raise ProblemError(
                msg(
                    "hydro_memory_limits_differ",
                    "the memory limit differs by subtask or case, and a problem here has one",
                )
            )
        return min(found, default=0)

    def _of_cases(self, key: str, subtasks: list[Subtask]) -> Iterator[str]:
        for subtask in subtasks:
            for case in subtask.cases:
                yield getattr(case, key) or getattr(subtask, key) or getattr(self, key)

    def _changes_a_limit(self, rates: dict[str, float]) -> bool:
        offered = set(self.families()).intersection(FAMILIES)
        return any(rate != 1 and _family(name) in offered for name, rate in rates.items())


def _family(language: str) -> str:
    """Hydro names a language like `cc.cc14o2` or `py.pypy3`."""
    return family_named(language if language.startswith("py") else language.partition(".")[0])


def _quantity(key: str, given: str, units: dict[str, Any]) -> float:
    found = _QUANTITY.fullmatch(given.strip().lower())
    if not found or found[2] not in units or (not found[2] and "." in found[1]):
        raise unreadable_limit(key, given)
    return float(found[1]) * float(units[found[2]])
