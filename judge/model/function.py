"""The function that a function problem asks for."""

import keyword
import unicodedata
from collections import OrderedDict
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from judge.model.messages import msg
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue

DEFAULT_TOLERANCE = 1e-6


def _python_name(name: str) -> str:
    # Python normalises the names in a source, so it could define no other form.
    if not name.isidentifier() or keyword.iskeyword(name) or not unicodedata.is_normalized("NFKC", name):
        raise InvalidValue(msg("not_a_python_name", "must be a Python name, such as softmax"))
    return name


PythonName = Annotated[str, Field(max_length=100), AfterValidator(_python_name)]


class Function(StrictModel, frozen=True):
    """A case's input is the JSON list of this function's arguments, and its answer the JSON of the result."""

    name: PythonName = Field(description="Of a plain function, or of a method of the class `Solution`.")
    parameters: OrderedDict[PythonName, Literal["array", "json"]] = Field(
        max_length=50,
        description="In order. An `array` arrives as a float64 numpy array, or a tensor under `pytorch`.",
    )

    @property
    def signature(self) -> str:
        """Such as `softmax(x, axis)`."""
        return f"{self.name}({', '.join(self.parameters)})"
