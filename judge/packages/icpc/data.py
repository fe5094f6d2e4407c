"""The data/ folder as a tree: which cases each folder holds, and the settings that apply to them."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from judge.packages.package import Package
from judge.packages.rules import check_case_count
from judge.packages.yaml_files import Section, read_yaml
from judge.problem import ProblemError

Arguments = Annotated[str, Field(max_length=4000)] | Annotated[list[str], Field(max_length=500)]

_INHERITED_IN_2025 = {"output_validator_args", "input_validator_args"}


class Settings(Section):
    """testdata.yaml, test_group.yaml or the YAML file of one case."""

    output_validator_flags: Arguments | None = None
    input_validator_flags: Arguments | dict[str, Arguments] | None = None
    on_reject: Literal["break", "continue"] = "break"
    grading: Literal["default", "custom"] = "default"
    grader_flags: Arguments = ""
    accept_score: float = Field(1, ge=0, le=1e9)
    reject_score: float = 0
    range: Any = None

    output_validator_args: Arguments | None = None
    input_validator_args: Arguments | dict[str, Arguments] | None = None
    max_score: float | Literal["unbounded"] | None = None
    score_aggregation: Literal["pass-fail", "sum", "min"] | None = None
    require_pass: Arguments = ""
    args: Arguments = ""
    static_validation_score: Any = None
    static_validator_args: Any = None
    input_visualizer_args: Any = None
    output_visualizer_args: Any = None
    full_feedback: Any = None
    hint: Any = None
    description: Any = None


@dataclass(frozen=True)
class CaseFiles:
    name: str  # such as secret/small/01
    input: str
    answer: str | None
    settings: Settings
    origin: str  # the nearest file of settings, for messages


@dataclass(frozen=True)
class DataFolder:
    name: str  # such as secret/small; empty for data/ itself
    settings: Settings
    origin: str
    has_settings: bool
    cases: list[CaseFiles] = field(default_factory=list)
    folders: list["DataFolder"] = field(default_factory=list)

    def all_cases(self) -> Iterator[CaseFiles]:
        yield from self.cases
        for folder in self.folders:
            yield from folder.all_cases()

    def child(self, name: str) -> "DataFolder | None":
        return next((folder for folder in self.folders if folder.name == name), None)


def judging_order(name: str) -> list[str]:
    """Lexicographic, folder by folder. That puts sample before secret too."""
    return name.split("/")


def read_data(package: Package, *, legacy: bool) -> DataFolder:
    judged = package.under("data/sample") + package.under("data/secret")
    check_case_count(sum(name.lower().endswith(".in") for name in judged))
    return _folder(package, "data", Settings(), "problem.yaml", legacy)


def _folder(package: Package, path: str, inherited: Settings, origin: str, legacy: bool) -> DataFolder:
    right, wrong = ("testdata.yaml", "test_group.yaml") if legacy else ("test_group.yaml", "testdata.yaml")
    if f"{path}/{wrong}" in package:
        version = "does not say" if legacy else "says"
        raise ProblemError(
            f"{path}/{wrong}: problem.yaml {version} `problem_format_version: 2025-09`, "
            f"so this file must be named {right}"
        )
    settings, origin = _settings(package, f"{path}/{right}", inherited, origin, legacy)
    folder = DataFolder(path[len("data/") :], settings, origin, f"{path}/{right}" in package)
    children = package.children(path)
    for child in children:
        if child in package or (path == "data" and child not in ("data/sample", "data/secret")):
            continue
        if child.endswith(".files"):
            raise ProblemError(f"{child}/: cases with files of their own (file I/O) are not supported")
        folder.folders.append(_folder(package, child, settings, origin, legacy))
    if path != "data":
        for stem, given, answer in _pairs(package, [child for child in children if child in package]):
            own = _settings(package, f"{stem}.yaml", settings, origin, legacy)
            folder.cases.append(CaseFiles(stem[len("data/") :], given, answer, *own))
    return folder


def _settings(
    package: Package, name: str, parent: Settings, origin: str, legacy: bool
) -> tuple[Settings, str]:
    own = read_yaml(package, name, Settings)
    if own.args:
        raise ProblemError(f"{name}: args, command-line arguments for submissions, are not supported")
    if own.grading == "custom":
        raise ProblemError(f"{name}: custom graders are not supported")
    if own.static_validation_score is not None:
        raise ProblemError(f"{name}: static validators are not supported")
    handed_down = parent.model_fields_set & (set(Settings.model_fields) if legacy else _INHERITED_IN_2025)
    update = {key: getattr(parent, key) for key in handed_down - own.model_fields_set}
    return own.model_copy(update=update), name if name in package else origin


def _pairs(package: Package, names: list[str]) -> Iterator[tuple[str, str, str | None]]:
    stems: dict[str, dict[str, str]] = {}
    for name in names:
        stem, ending = posixpath.splitext(name)
        if stems.setdefault(stem, {}).setdefault(ending.lower(), name) != name:
            raise ProblemError(f"{name}: another file has this name apart from upper and lower case")
    for stem, files in sorted(stems.items()):
        answer = files.get(".ans") or files.get(".out")
        if ".in" in files:
            yield stem, files[".in"], answer
        elif answer:
            package.skip(answer, "an answer with no input", warn=True)
