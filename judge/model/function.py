"""The function that a function problem asks for."""

import json
import keyword
import unicodedata
from collections import OrderedDict
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from judge.model.messages import msg
from judge.model.strict import StrictModel
from judge.model.validation import InvalidValue, within

DEFAULT_TOLERANCE = 1e-6

_MOST_DRIVER_BYTES = _LONGEST_SHOWN = 64 * 1024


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
    driver: Annotated[str, within(_MOST_DRIVER_BYTES)] | None = Field(
        None,
        description="Public Python that runs after the source, in its globals, and defines the function.",
        exclude_if=lambda driver: driver is None,
    )

    @property
    def signature(self) -> str:
        """Such as `softmax(x, axis)`."""
        return f"{self.name}({', '.join(self.parameters)})"


def named_arguments(text: str, parameters: Iterable[str]) -> str:
    """A JSON list of arguments as lines like `x = [1, 2]`. Any other text stays as it is."""
    try:
        arguments = json.loads(text)
        pairs = zip(parameters, arguments if isinstance(arguments, list) else (), strict=True)
        lines = "\n".join(f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in pairs)
    except (ValueError, RecursionError):
        return text
    lines = lines.encode(errors="backslashreplace").decode()  # JSON can spell half a surrogate pair
    return lines if len(lines) <= _LONGEST_SHOWN else text
