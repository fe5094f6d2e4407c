"""Recognising what we cannot judge faithfully, so that it is never imported as something else."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages.package import prefixed
from judge.packages.tree import File, Link


def _other_judge(judge: str) -> Message:
    return msg("other_judges_problem", "{judge} problems are not supported", judge=judge)


def _export_refusal(name: str, judge: str) -> ProblemError:
    return ProblemError(
        msg(
            "other_judges_export",
            "{name}: {judge} exports are not supported; use an ICPC package, a plain zip of cases, or JSON",
            name=name,
            judge=judge,
        )
    )


# What other judges put beside their cases, and a plain zip has no way to honour.
_BESIDE_CASES = {
    r"config\.ya?ml": msg(
        "hydro_config", "Hydro's config.yaml (limits, subtasks, checker, file I/O) is not supported"
    ),
    r"init\.ya?ml": _other_judge("DMOJ"),
    r"problem\.conf": _other_judge("UOJ"),
    r"data\.ya?ml": _other_judge("SYZOJ"),
    r"problem\.xml": msg("polygon_package", "Polygon packages are not supported"),
    r"emberjudge\.yaml": msg(
        "extras_without_manifest", "this file belongs in a package, beside a problem.yaml"
    ),
    r"domjudge-problem\.ini|\.timelimit|.*\.(in|ans)\.statement|.*\.interaction": msg(
        "icpc_file_in_plain_zip",
        "this file belongs in an ICPC package, which has a problem.yaml and data/secret/",
    ),
    r"(.*[-_])?interact(or|ive|ion)?([-_].*)?\.(c|cc|cpp|cxx|py)": msg(
        "plain_interactor",
        "a plain zip cannot be interactive; put the interactor in output_validator/ of an ICPC package",
    ),
    r"(.*[-_])?(spj|tpj|chk|check|checker)([-_].*)?\.(c|cc|cpp|cxx|pas|java|exe|py)|spj|checker": msg(
        "plain_checker", "a plain zip cannot have a checker; put it in output_validator/ of an ICPC package"
    ),
    r"(prepend|append|template|grader)\.(c|cc|cpp|py|java)": msg(
        "plain_code_template", "code templates are not supported"
    ),
    r"(input|output)\.name": msg("plain_file_io", "problems with file I/O are not supported"),
}


def refuse_other_judges(entries: Mapping[str, File | Link]) -> None:
    folders = {posixpath.dirname(name) for name in entries}
    has_manifest = any(posixpath.basename(name) == "problem.yaml" for name in entries)
    for name in entries:
        folder, base = posixpath.split(name)
        if base == "problem.json":
            if posixpath.join(folder, "testcase") in folders or not has_manifest:
                raise _export_refusal(name, "QingdaoU")
        elif base == "problem.yaml" and posixpath.join(folder, "testdata") in folders:
            raise hydro_refusal(name)


def hydro_refusal(name: str) -> ProblemError:
    return _export_refusal(name, "Hydro")


def refuse_beside_cases(name: str) -> None:
    for pattern, cause in _BESIDE_CASES.items():
        if re.fullmatch(pattern, posixpath.basename(name).lower()):
            raise ProblemError(prefixed(name, cause))


def refuse_fps_export(names: Iterable[str]) -> None:
    """For a zip with no cases. An FPS export has all of a problem in one XML file."""
    for name in names:
        if name.lower().endswith(".xml"):
            raise _export_refusal(name, "FPS (XML)")
