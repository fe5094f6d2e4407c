"""Reads the two fields that Judge0 pastes into a shell script. Here no shell ever sees them."""

import shlex

from judge.model.messages import msg
from judge.model.validation import InvalidValue

MAX_CHARACTERS = 512

_DROPPED = str.maketrans("", "", "$&;<>|`")  # as Judge0 does, even between quotes


def words_of(line: str | None) -> tuple[str, ...]:
    if line and "\0" in line:
        raise InvalidValue(msg("argument_has_null", "may not hold a null character"))
    try:
        return tuple(shlex.split(line.translate(_DROPPED))) if line else ()
    except ValueError as error:
        raise InvalidValue(
            msg("judge0_open_quote", "has a quote that is not closed, or ends in a backslash")
        ) from error
