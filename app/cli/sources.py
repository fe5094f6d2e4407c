"""Reads the programs that are named on the command line."""

from collections.abc import Sequence
from pathlib import Path

from app.core.errors import Invalid
from app.core.settings import Settings
from judge.languages import language_named, language_of_file
from judge.model.messages import msg
from judge.model.problem import MAX_SOURCE_BYTES
from judge.packages import decode_text
from judge.packages.package import prefix_errors
from judge.sandbox.runtimes import DEFAULT_LANGUAGE


def infer_language(path: Path, allowed: Sequence[str] = ()) -> str:
    """Returns the language that the file's ending stands for. An unknown ending means Python.

    If a problem allows only others of that family, such as `pytorch`, it is the first of those.
    """
    Settings()  # which makes the operator's own languages known
    language = language_of_file(path, or_custom=True)
    usual = language or language_named(DEFAULT_LANGUAGE)
    related = (name for name in allowed if language_named(name).family == usual.family)
    return usual.name if usual.name in allowed else next(related, usual.name)


def read_source(path: Path, encoding: str | None) -> str:
    limit_kib = MAX_SOURCE_BYTES // 1024
    too_large = Invalid(
        msg("cli_source_too_large", "{path} is too large: the limit is {kib} KiB.", path=path, kib=limit_kib)
    )
    with path.open("rb") as file:
        data = file.read(4 * MAX_SOURCE_BYTES)  # enough for the largest source, even as UTF-16
        if file.read(1):
            raise too_large
    with prefix_errors(str(path)):
        source, _ = decode_text(data, encoding)
    if not source.strip():
        raise Invalid(msg("cli_source_empty", "{path} is empty.", path=path))
    if len(source.encode()) > MAX_SOURCE_BYTES:
        raise too_large
    return source
