"""Recognising what we cannot judge faithfully, so that it is never imported as something else."""

import posixpath
import re

from judge.model.messages import Message, msg
from judge.model.problem import ProblemError
from judge.packages.package import Package, prefixed

CHECKER_NOT_EXPORTED = msg("checker_not_exported", "the problem needs a checker, which the export lacks")


def _other_judge(judge: str) -> Message:
    return msg("other_judges_problem", "{judge} problems are not supported", judge=judge)


# What other judges put beside their cases, and a plain zip has no way to honour.
_BESIDE_CASES = {
    r"init\.ya?ml": _other_judge("DMOJ"),
    r"problem\.conf": _other_judge("UOJ"),
    r"data\.ya?ml": _other_judge("SYZOJ"),
    r"judge\.conf": msg("plain_judge_conf", "HUSTOJ's settings for one problem are not supported"),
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
    r"(.*[-_])?([stu]pj|chk|check|checker)([-_].*)?\.(c|cc|cpp|cxx|pas|java|exe|py)|[stu]pj|checker": msg(
        "plain_checker", "a plain zip cannot have a checker; put it in output_validator/ of an ICPC package"
    ),
    r"(prepend|append|template|grader)\.(c|cc|cpp|py|java)": msg(
        "plain_code_template", "code templates are not supported"
    ),
}


def refuse_beside_cases(package: Package, name: str) -> None:
    # QingdaoU's list of cases says that there is a checker, which it keeps elsewhere.
    if posixpath.basename(name) == "info" and re.search(r'"spj"\s*:\s*true', package.text(name)):
        raise ProblemError(prefixed(name, CHECKER_NOT_EXPORTED))
    for pattern, cause in _BESIDE_CASES.items():
        if re.fullmatch(pattern, posixpath.basename(name).lower()):
            raise ProblemError(prefixed(name, cause))
