"""domjudge-problem.ini, in which DOMjudge keeps settings beside those of problem.yaml."""

import math
import re
from dataclasses import dataclass

from judge.model.messages import msg
from judge.model.problem import MAX_MEMORY_LIMIT_MB, MAX_OUTPUT_LIMIT_MB, ProblemError
from judge.packages.package import Package, prefix_errors

INI = "domjudge-problem.ini"

_SETTING = re.compile(r"""^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"([^"]*)"|'([^']*)'|([^;\n]*))""", re.MULTILINE)
_OFF = ("0", "false", "no", "off")
# These place a problem in a contest, and change no verdict.
_CONTEST_KEYS = {"name", "probid", "externalid", "short-name", "points", "color", "lazy_eval_results"}


@dataclass(frozen=True)
class DomjudgeSettings:
    time_limit_s: str | None = None
    memory_limit_mb: int | None = None
    output_limit_mb: int | None = None
    validator_flags: str = ""


def read_ini(package: Package, *, has_checker: bool, is_interactive: bool) -> DomjudgeSettings:
    """The settings that we obey. Any other that changes the judging is refused."""
    if INI not in package:
        if near_miss := next((name for name in package.files if name.lower() in (INI, f"{INI}.txt")), None):
            raise ProblemError(
                msg("ini_misnamed", "{file}: this file must be named {right}", file=near_miss, right=INI)
            )
        return DomjudgeSettings()
    found = ((key.lower(), "".join(forms).strip()) for key, *forms in _SETTING.findall(package.text(INI)))
    keys = {key: value for key, value in found if value and key not in _CONTEST_KEYS}
    with prefix_errors(INI):
        _refuse_foreign_programs(keys, has_checker, is_interactive)
        settings = DomjudgeSettings(
            time_limit_s=keys.pop("timelimit", None),
            memory_limit_mb=_megabytes(keys, "memlimit", MAX_MEMORY_LIMIT_MB),
            output_limit_mb=_megabytes(keys, "outputlimit", MAX_OUTPUT_LIMIT_MB),
            validator_flags=keys.pop("special_compare_args", ""),
        )
        for key in ("allow_submit", "allow_judge"):
            if keys.pop(key, "").lower() in _OFF:
                raise ProblemError(
                    msg("ini_closed", "{key} is off, but a problem here is open at once; remove it", key=key)
                )
    package.warnings += [
        msg("ini_unknown_key", "{file}: {key} is unknown", file=INI, key=key[:80]) for key in list(keys)[:20]
    ]
    return settings


def _refuse_foreign_programs(keys: dict[str, str], has_checker: bool, is_interactive: bool) -> None:
    """Take the keys that name programs on the DOMjudge server. Its own are called `run` and `compare`."""
    # An export names its checker here too, and brings it along in the package.
    if (checker := keys.pop("special_compare", "compare")) != "compare" and not has_checker:
        raise ProblemError(
            msg(
                "ini_special_compare",
                "special_compare names the checker {name}, which the package lacks; "
                "put it in output_validators/, and say `validation: custom` in problem.yaml",
                name=checker[:80],
            )
        )
    if keys.pop("special_run", "run") != "run" and not is_interactive:
        raise ProblemError(msg("ini_special_run", "special_run: custom run scripts are not supported"))
    if keys.pop("combined_run_compare", "0").lower() not in _OFF and not is_interactive:
        raise ProblemError(
            msg(
                "ini_interactive",
                "combined_run_compare: say `validation: custom interactive` in problem.yaml, "
                "and put the interactor in output_validators/",
            )
        )


def _megabytes(keys: dict[str, str], key: str, most_mb: int) -> int | None:
    """Take a size, which DOMjudge gives in kilobytes."""
    if (value := keys.pop(key, None)) is None:
        return None
    if not re.fullmatch(r"[0-9]{1,10}", value) or not 0 < int(value) <= most_mb * 1024:
        raise ProblemError(
            msg("ini_bad_size", "{key} must be from 1 to {most} kilobytes", key=key, most=most_mb * 1024)
        )
    return math.ceil(int(value) / 1024)
