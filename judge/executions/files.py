"""The files that a program with no problem is given, and those that are fetched when it has ended."""

from base64 import b64decode, b64encode
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import AfterValidator, Field, PlainSerializer, PlainValidator

from judge.model.messages import msg
from judge.model.validation import InvalidValue, within

MAX_FILES = 1000  # with the folders that they lie in
_MAX_PATH_BYTES, _MAX_NAME_BYTES, _MAX_DEPTH = 1024, 255, 32


def from_base64(text: str) -> bytes:
    """Takes wrapped lines and missing padding, but never skips what is not base64. Raises ValueError."""
    digits = text.replace("\n", "").replace("\r", "").rstrip("=")
    return b64decode(digits + "=" * (-len(digits) % 4), validate=True)


def _content(value: object) -> bytes:
    try:
        return value if isinstance(value, bytes) else from_base64(value)  # type: ignore[arg-type]
    except (ValueError, AttributeError) as error:
        raise InvalidValue(msg("not_base64", "must be a string in base64")) from error


def _relative(path: str) -> str:
    parts = PurePosixPath(path).parts
    is_too_long = len(parts) > _MAX_DEPTH or any(len(part.encode()) > _MAX_NAME_BYTES for part in parts)
    if not parts or path.startswith("/") or ".." in parts or "\0" in path or is_too_long:
        raise InvalidValue(
            msg(
                "not_a_relative_path",
                "{path!r} is not a path inside the working folder, such as data/in.txt",
                path=path[:100],
            )
        )
    return path


def _as_a_tree(files: dict[str, bytes]) -> dict[str, bytes]:
    """Gives each path its plain form. One that ends in a slash is a folder."""
    if not files:
        return files
    tree = {str(PurePosixPath(path)) + "/" * path.endswith("/"): content for path, content in files.items()}
    folders = {str(parent) for path in tree for parent in PurePosixPath(f"{path}-").parents[:-1]}
    if len(tree) < len(files) or not folders.isdisjoint(tree):
        raise InvalidValue(msg("paths_clash", "names one path twice, or as both a file and a folder"))
    if len(folders.union(path.rstrip("/") for path in tree)) > MAX_FILES:
        raise InvalidValue(
            msg("too_many_given_files", "has more than {most} files and folders", most=MAX_FILES)
        )
    return tree


RelativePath = Annotated[str, within(_MAX_PATH_BYTES), AfterValidator(_relative)]
Base64 = Annotated[
    bytes,
    PlainValidator(_content, json_schema_input_type=str),
    PlainSerializer(lambda data: b64encode(data).decode(), str, when_used="json"),
]
GivenFiles = Annotated[
    dict[RelativePath, Base64],
    Field(max_length=MAX_FILES, description="In base64, by path. Each run starts with these in its folder."),
    AfterValidator(_as_a_tree),
]
WantedFiles = Annotated[
    tuple[RelativePath, ...],
    Field(max_length=MAX_FILES, description="Paths of files to be sent back, if a run leaves them."),
]
