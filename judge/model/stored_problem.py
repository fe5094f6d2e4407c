"""A problem as the database holds it: JSON with a format number, and the upgrades of older formats.

A new field with a default needs nothing here. Any other change to the model needs a new format: append
its upgrade to `_UPGRADES`, and make it give what the readers now give, so that nothing is republished.
"""

import json
from typing import Any

from judge.model.problem import Case, Problem, Rules
from judge.model.shared_rules import share_rules
from judge.model.sources import python_folder, python_source

Body = dict[str, Any]


def _from_format_1(body: Body) -> Body:
    """Format 1 kept the rules in each case, and programs without their language."""

    def with_rules(case: Body) -> Case:
        rules = {key: case.pop(key) for key in ("comparison", "checker_args", "validator_args")}
        return Case(**case, rules=Rules(**rules))

    def program(script: Body | None) -> object:
        return script and python_folder(script["entry"], script["files"])

    rules, cases = share_rules([with_rules(case) for case in body["cases"]])
    return body | {
        "rules": rules,
        "cases": cases,
        "checker": program(body["checker"]),
        "generator": program(body["generator"]),
        "validators": [{"name": each["name"], "source": program(each)} for each in body["validators"]],
        "solutions": [each | {"source": python_source(each["source"])} for each in body["solutions"]],
        "mistakes": [
            each | {"sources": [python_source(text) for text in each["sources"]]} for each in body["mistakes"]
        ],
    }


_UPGRADES = (_from_format_1,)
FORMAT = len(_UPGRADES) + 1


def dump_problem(problem: Problem) -> str:
    """The JSON to store. Defaults are written too, so that a later change of one alters no problem."""
    body = {"format": FORMAT} | problem.model_dump(mode="json")
    return json.dumps(body, ensure_ascii=False, separators=(",", ":"))


def load_problem(stored: str) -> Problem:
    """The problem in stored JSON of this format or any older one."""
    body = json.loads(stored)
    format = body.pop("format", 1)
    if format > FORMAT:
        raise ValueError(f"A newer emberjudge stored this problem, in format {format}; upgrade this one.")
    for upgrade in _UPGRADES[format - 1 :]:
        body = upgrade(body)
    return Problem.model_validate(body)
