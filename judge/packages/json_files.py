"""JSON texts into pydantic models, with a bound on how many values they hold."""

import re
from typing import TypeVar

from pydantic import BaseModel

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)

M = TypeVar("M", bound=BaseModel)


def parse_json(text: str, model: type[M], file: str) -> M:
    """Raises ValidationError, or ProblemError at the bound. A faulty value of two bytes costs a kilobyte."""
    most = limits.MAX_JSON_VALUES
    if len(text) > most and sum(map(_STRING.sub("", text).count, ",[{")) > most:
        raise ProblemError(
            msg(
                "json_too_many_values", "{file}: the JSON has more than {most:,} values", file=file, most=most
            )
        )
    return model.model_validate_json(text)
