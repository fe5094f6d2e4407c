"""The data/ folder as a tree: which cases each folder holds, and the settings that apply to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages.file_names import checked_name
from judge.packages.icpc.manifest import CURRENT, MANIFEST, Manifest
from judge.packages.icpc.unsupported import CASE_FILES, GRADERS, STATIC_VALIDATORS, unsupported
from judge.packages.package import Package, prefix_errors
from judge.packages.rules import check_case_count
from judge.packages.yaml_files import Section, read_yaml

Arguments = Annotated[str, Field(max_length=4000)] | Annotated[list[str], Field(max_length=500)]

_INHERITED_IN_2025 = {"output_validator_args", "input_validator_args"}
_LEGACY_NAMES = {
    "output_validator_flags": "output_validator_args",
    "input_validator_flags": "input_validator_args",
}
_LEGACY_SCORING = {"on_reject", "grader_flags", "accept_score", "reject_score"}
SCORING_IN_2025 = {"max_score", "score_aggregation", "require_pass"}

_FILES = ".files"  # ends the name of the folder whose files a case's program finds beside it
_CASE_FILE = re.compile(r"(.+?)(\.(?:in|ans)\.statement|\.in|\.ans|\.out)", re.IGNORECASE)


class Settings(Section):
    """testdata.yaml, test_group.yaml or the YAML file of one case. A key typed `Any` is known, not obeyed."""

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
    full_feedback: bool = False
    hint: Any = None
    description: Any = None
    scoring: Any = None  # drafts of 2025-09 kept the scores in here

    @model_validator(mode="before")
    @classmethod
    def _keep_blank_arguments(cls, data: Any) -> Any:
        """A blank list of arguments cancels the inherited one, so it is not the same as no key."""
        if not isinstance(data, dict):
            return data
        blank = [key for key, value in data.items() if value == "" and key.endswith(("_flags", "_args"))]
        return data | {key: [] for key in blank}


@dataclass(frozen=True)
class CaseFiles:
    name: str  # such as secret/small/01
    input: str
    input_file: str | None  # the name under which programs find the input
    answer: str | None
    shown_input: str | None
    shown_answer: str | None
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

    def input_file(self) -> str | None:
        """The name of the one file that every case brings, if any does."""
        cases = list(self.all_cases())
        if odd := next((case for case in cases if case.input_file != cases[0].input_file), None):
            raise unsupported(f"data/{odd.name}{_FILES}/", CASE_FILES)
        return cases[0].input_file if cases else None

    def child(self, name: str) -> "DataFolder | None":
        return next((folder for folder in self.folders if folder.name == name), None)


def judging_order(name: str) -> list[str]:
    """Lexicographic, folder by folder. That puts sample before secret too."""
    return name.split("/")


def read_data(package: Package, manifest: Manifest) -> DataFolder:
    judged = package.under("data/sample") + package.under("data/secret")
    check_case_count(sum(name.lower().endswith(".in") for name in judged))
    return _folder(package, "data", Settings(), MANIFEST, manifest)


def _folder(package: Package, path: str, inherited: Settings, origin: str, manifest: Manifest) -> DataFolder:
    name = _settings_file(package, path, manifest)
    settings = _inherit(_read_settings(package, name, manifest), inherited, manifest)
    origin = name if name in package else origin
    folder = DataFolder(path[len("data/") :], settings, origin, name in package)
    children = package.children(path)
    for child in children:
        if child in package or (path == "data" and child not in ("data/sample", "data/secret")):
            continue
        if not child.endswith(_FILES):
            folder.folders.append(_folder(package, child, settings, origin, manifest))
        elif f"{child.removesuffix(_FILES)}.in" not in package:
            raise unsupported(f"{child}/", CASE_FILES)
    if path != "data":
        for stem, files in _files_by_case(package, [child for child in children if child in package]):
            folder.cases.append(_case(package, stem, files, folder, manifest))
    return folder


def _settings_file(package: Package, path: str, manifest: Manifest) -> str:
    """The name that a folder's settings have in this version of the format. The other name is refused."""
    right, wrong = "test_group.yaml", "testdata.yaml"
    # The file was renamed while the format was a draft.
    if manifest.legacy or (manifest.is_draft and f"{path}/{right}" not in package):
        right, wrong = wrong, right
    if f"{path}/{wrong}" in package:
        raise ProblemError(
            msg(
                "settings_misnamed_for_format",
                "{file}: the package's format is {version}, so this file must be named {right}",
                file=f"{path}/{wrong}",
                version=manifest.problem_format_version,
                right=right,
            )
        )
    return f"{path}/{right}"


def _read_settings(package: Package, name: str, manifest: Manifest) -> Settings:
    """One file's own settings, with the legacy keys for arguments under their current names."""
    own = read_yaml(package, name, Settings, last_wins=True)  # as in the format's own tools
    given = own.model_fields_set
    with prefix_errors(name):
        if own.args:
            raise unsupported("args", msg("kind_arguments", "command-line arguments for submissions"))
        if own.grading == "custom":
            raise unsupported("grading", GRADERS)
        if own.static_validation_score is not None:
            raise unsupported("static_validation_score", STATIC_VALIDATORS)
        foreign = given & {"scoring", *(SCORING_IN_2025 if manifest.legacy else _LEGACY_SCORING)}
        if foreign and manifest.scored:
            raise ProblemError(
                msg(
                    "scoring_key_of_other_format",
                    "{key} belongs to another version of the format, and this package is read as {version}",
                    key=min(foreign),
                    version="legacy" if manifest.legacy else CURRENT,
                )
            )
        for old, new in _LEGACY_NAMES.items():
            if {old, new} <= given:
                raise ProblemError(msg("two_keys_for_one", "give {old} or {new}, not both", old=old, new=new))
    if own.full_feedback and not name.startswith("data/sample/"):
        package.warnings.append(
            msg(
                "full_feedback_ignored", "{file}: full_feedback is ignored; only samples are shown", file=name
            )
        )
    return own.model_copy(
        update={new: getattr(own, old) for old, new in _LEGACY_NAMES.items() if old in given}
    )


def _inherit(own: Settings, parent: Settings, manifest: Manifest) -> Settings:
    inheritable = set(Settings.model_fields) if manifest.legacy else _INHERITED_IN_2025
    handed_down = (parent.model_fields_set & inheritable) - own.model_fields_set
    return own.model_copy(update={key: getattr(parent, key) for key in handed_down})


def _files_by_case(package: Package, names: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The path of each case without an ending, and its files by their endings."""
    stems: dict[str, dict[str, str]] = {}
    for match in filter(None, map(_CASE_FILE.fullmatch, names)):
        name, stem, ending = match[0], match[1], match[2].lower()
        if stems.setdefault(stem, {}).setdefault(ending, name) != name:
            raise ProblemError(
                msg(
                    "case_file_twice",
                    "{file}: another file has this name apart from upper and lower case",
                    file=name,
                )
            )
    for stem, files in sorted(stems.items()):
        if ".in" in files:
            yield stem, files
        else:
            for name in files.values():
                package.skip(name, msg("case_lacks_input", "its case has no input (.in)"), warn=True)


def _case(
    package: Package, stem: str, files: dict[str, str], folder: DataFolder, manifest: Manifest
) -> CaseFiles:
    settings, origin, name = folder.settings, folder.origin, f"{stem}.yaml"
    if name in package and name != origin:
        own = _read_settings(package, name, manifest)
        if manifest.scored and (keys := own.model_fields_set & (_LEGACY_SCORING | SCORING_IN_2025)):
            raise ProblemError(
                msg(
                    "scoring_key_in_case",
                    "{file}: {key} can be set for a group, not for one case",
                    file=name,
                    key=min(keys),
                )
            )
        settings, origin = _inherit(own, settings, manifest), name
    answer = files.get(".ans") or files.get(".out")
    shown = files if stem.startswith("data/sample/") else {}
    given, input_file = files[".in"], None
    if beside := package.under(stem + _FILES):
        if beside[1:] or (
            package.head(given).strip() and package.case_data(given) != package.case_data(beside[0])
        ):
            raise unsupported(f"{stem}{_FILES}/", CASE_FILES)
        package.skip(given, msg("input_is_in_files", "the input is {file}", file=beside[0]))
        given = beside[0]
        input_file = checked_name(given.removeprefix(f"{stem}{_FILES}/"), given)
    return CaseFiles(
        name=stem.removeprefix("data/"),
        input=given,
        input_file=input_file,
        answer=answer,
        shown_input=shown.get(".in.statement"),
        shown_answer=shown.get(".ans.statement") or shown.get(".out"),
        settings=settings,
        origin=origin,
    )
