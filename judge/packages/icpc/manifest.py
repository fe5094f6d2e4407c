"""problem.yaml. One model serves both versions: a key of the other version is obeyed, not dropped."""

import re
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from judge.model.messages import msg
from judge.model.problem import (
    MAX_MEMORY_LIMIT_MB,
    MAX_OUTPUT_LIMIT_MB,
    MAX_SOURCE_BYTES,
    LimitRule,
    ProblemError,
)
from judge.packages import limits as bounds
from judge.packages.icpc.domjudge import INI, DomjudgeSettings
from judge.packages.locales import Locale
from judge.packages.package import Package
from judge.packages.rules import check_time_limit
from judge.packages.yaml_files import Section, read_yaml

MANIFEST = "problem.yaml"
CURRENT = "2025-09"

_LEGACY = ("legacy", "legacy-icpc")
_DRAFTS = ("2023-07-draft", "2023-07", "2025-09-draft")

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=bounds.MAX_TITLE_CHARS)]
Constant = Annotated[str, StringConstraints(max_length=200)]


class Multipliers(Section):
    ac_to_time_limit: float | None = Field(None, ge=1, le=1000)
    time_limit_to_tle: Any = None


class Limits(Section):
    time_limit: float | None = None
    time_multiplier: float | None = Field(None, gt=0, le=1000)
    time_multipliers: Multipliers = Multipliers()
    time_resolution: float = Field(1, ge=0.001, le=60)
    memory: int | None = Field(None, ge=1, le=MAX_MEMORY_LIMIT_MB)
    output: int | None = Field(None, ge=1, le=MAX_OUTPUT_LIMIT_MB)
    time_safety_margin: Any = None
    code: int | None = Field(None, ge=1, le=MAX_SOURCE_BYTES // 1024)
    compilation_time: Any = None
    compilation_memory: Any = None
    validation_time: float = 0
    validation_memory: float = 0
    validation_output: Any = None
    validation_passes: Any = None


class Grading(Section):
    objective: str = "max"
    custom_scoring: bool = False
    show_test_data_groups: Any = None


class Manifest(Section):
    problem_format_version: str = "legacy"
    type: str | list[str] = "pass-fail"
    name: Title | dict[Locale, Title] = ""
    limits: Limits = Limits()
    keywords: str | list[str] = ""
    validation: str = "default"
    validator_flags: str | list[str] = ""
    grading: Grading = Grading()
    scoring: Grading = Grading()
    languages: str | list[str] = "all"
    allow_file_writing: bool = False
    constants: dict[str, Constant | dict[str, Constant]] = Field({})
    embargo_until: str = ""
    author: Any = ""
    credits: Any = ""
    source: Any = ""
    source_url: str = ""
    license: str = "unknown"
    rights_owner: str = ""
    uuid: Any = None
    version: Any = None

    @property
    def legacy(self) -> bool:
        return self.problem_format_version in _LEGACY

    @property
    def is_draft(self) -> bool:
        return self.problem_format_version in _DRAFTS

    @property
    def scored(self) -> bool:
        return "scoring" in words(self.type)

    @property
    def interactive(self) -> bool:
        return "interactive" in (*words(self.type), *words(self.validation))

    def with_ini(self, ini: DomjudgeSettings) -> "Manifest":
        """With DOMjudge's settings wherever problem.yaml is silent."""
        sizes = {
            "memory": self.limits.memory or ini.memory_limit_mb,
            "output": self.limits.output or ini.output_limit_mb,
        }
        flags = self.validator_flags or ini.validator_flags
        return self.model_copy(
            update={"limits": self.limits.model_copy(update=sizes), "validator_flags": flags}
        )

    def tags(self) -> tuple[str, ...]:
        given = self.keywords
        if isinstance(given, str):
            given = re.split(r"[,，]" if re.search("[,，]", given) else r"\s", given)
        return tuple(dict.fromkeys(filter(None, map(str.strip, given))))

    def credit(self) -> str:
        authors = self.credits.get("authors", "") if isinstance(self.credits, dict) else self.credits
        licence = self.license.upper() if self.license.startswith("cc") else self.license
        parts = [
            _names(authors or self.author),
            _names(self.source),
            self.source_url,
            self.rights_owner and f"© {self.rights_owner}",
            "" if licence == "unknown" else licence,
        ]
        return " · ".join(filter(None, parts))

    def constant_values(self) -> dict[str, str]:
        values: dict[str, str] = {}
        for name, given in self.constants.items():
            forms = {"value": given} if isinstance(given, str) else given
            values |= {f"{name}.{form}": text for form, text in forms.items()}
            values[name] = forms.get("value", "")
        return values


def words(value: str | list[str]) -> list[str]:
    return value.split() if isinstance(value, str) else value


def _names(value: object) -> str:
    """People or sources, without the e-mail addresses that the format allows after a name."""
    if isinstance(value, list):
        return ", ".join(map(_names, value))
    if isinstance(value, dict):
        return " ".join(_names(value[key]) for key in ("name", "url") if key in value)
    return " ".join(re.sub(r"<[^<>@]{0,99}@[^<>]{0,99}>", "", str(value)).split()).replace(" ,", ",")


def read_manifest(package: Package) -> Manifest:
    manifest = read_yaml(package, MANIFEST, Manifest)
    version = manifest.problem_format_version
    if manifest.is_draft:
        package.warnings.append(
            msg(
                "format_is_draft",
                "problem.yaml: format {version} is a draft, and was read as {current}",
                version=version,
                current=CURRENT,
            )
        )
    elif version not in (*_LEGACY, CURRENT):
        raise ProblemError(
            msg(
                "format_unknown",
                "problem.yaml: problem_format_version {version} is unknown; use {current} or legacy",
                version=version[:80],
                current=CURRENT,
            )
        )
    if manifest.embargo_until:
        package.warnings.append(
            msg(
                "embargo_ignored",
                "problem.yaml: embargo_until is not enforced; the problem is public at once",
            )
        )
    return manifest


def stated_time_limit(package: Package, manifest: Manifest, ini: DomjudgeSettings) -> tuple[int, str] | None:
    """The limit in milliseconds, and the file that states it."""
    seconds: str | float
    if manifest.limits.time_limit is not None:
        origin, seconds = MANIFEST, manifest.limits.time_limit
    elif ".timelimit" in package:
        origin, seconds = ".timelimit", package.text(".timelimit")
    elif ini.time_limit_s:
        origin, seconds = INI, ini.time_limit_s
    else:
        return None
    try:
        return check_time_limit(float(seconds) * 1000, origin), origin
    except ValueError:
        raise ProblemError(
            msg(
                "time_limit_not_seconds",
                "{file}: the time limit must be a number of seconds, such as 2.5",
                file=origin,
            )
        ) from None


def limit_rule(manifest: Manifest) -> LimitRule:
    limits = manifest.limits
    multiplier = limits.time_multipliers.ac_to_time_limit or limits.time_multiplier
    return LimitRule(
        multiplier=multiplier or (5 if manifest.legacy else 2),
        resolution_ms=round(limits.time_resolution * 1000),
    )
