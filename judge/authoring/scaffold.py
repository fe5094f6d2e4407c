"""The example packages that a new problem starts from."""

import uuid
from enum import StrEnum
from pathlib import Path

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages.folder import list_folder
from judge.packages.tree import file_system_error

_PLACEHOLDER_UUID = str(uuid.UUID(int=0))


class ExampleKind(StrEnum):
    INTEGER = "integer"
    FLOAT = "float"
    FUNCTION = "function"
    MODULE = "module"
    QUIZ = "quiz"

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name("examples") / self.value


def new_package(folder: Path, kind: ExampleKind = ExampleKind.INTEGER) -> None:
    """Writes a small, complete problem into a new or empty folder, for its author to edit."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise ProblemError(msg("folder_not_empty", "{folder}: this folder is not empty", folder=folder))
        for name in list_folder(kind.folder).entries:
            text = (kind.folder / name).read_text("utf-8").replace(_PLACEHOLDER_UUID, str(uuid.uuid4()))
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise file_system_error(error) from error
