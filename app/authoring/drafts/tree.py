"""A draft's files at one moment, and the changes that are being made to them."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy.exc import NoResultFound

from app.core.errors import Conflict, NotFound
from judge.model.blobs import CHUNK_BYTES, Blob, BlobStore
from judge.model.messages import msg
from judge.model.problem import tidy_text
from judge.packages import limits
from judge.packages.icpc.writer import yaml_text
from judge.packages.names import check_name
from judge.packages.package import prefix_errors
from judge.packages.tree import File, check_path
from judge.packages.yaml_files import parse_yaml

Settings = dict[str, Any]


class DraftFile(NamedTuple):
    blob: Blob
    content: bytes | None = None  # of a text that is kept in its row; otherwise the store has it
    revision: int = 0  # of the draft, when this file last changed


class Tree:
    def __init__(self, store: BlobStore, entries: dict[str, DraftFile]) -> None:
        self.entries = entries
        self.changed: set[str] = set()
        self._store = store
        self._settings: dict[str, Settings] = {}

    def __contains__(self, path: str) -> bool:
        return path in self.entries

    def under(self, folder: str) -> list[str]:
        return sorted(path for path in self.entries if path.startswith(f"{folder}/"))

    def file(self, path: str) -> File:
        if path not in self:
            raise NotFound(msg("draft_file_missing", "The draft has no file {path}.", path=path[:200]))
        entry = self.entries[path]
        return File(entry.blob.size, partial(self._chunks, entry))

    def is_text(self, path: str, limit: int = limits.MAX_TEXT_BYTES) -> bool:
        """Whether a form can hold this file, which is so too if there is none yet."""
        if path not in self:
            return True
        if self.entries[path].blob.size > limit:
            return False
        try:
            return "\0" not in b"".join(self.file(path).chunks()).decode()
        except UnicodeDecodeError:
            return False

    def text(self, path: str, limit: int = limits.MAX_TEXT_BYTES) -> str:
        """The file's text, which is empty if there is no such file."""
        if not self.is_text(path, limit):
            raise Conflict(
                msg("draft_file_not_text", "{path} is too large to edit here, or is not text.", path=path)
            )
        return tidy_text(b"".join(self.file(path).chunks()).decode()) if path in self else ""

    def settings(self, path: str) -> Settings:
        """A YAML file's keys, with every value as text. After changing them, call `write_settings`."""
        if path not in self._settings:
            with prefix_errors(path):
                self._settings[path] = as_mapping(parse_yaml(self.text(path, limits.MAX_YAML_BYTES)))
        return self._settings[path]

    def write_settings(self, path: str) -> None:
        self.write(path, yaml_text(self.settings(path)))

    def write(self, path: str, text: str) -> None:
        data = text.encode()
        self.put(path, DraftFile(Blob.of(data), data))

    def put(self, path: str, entry: DraftFile) -> None:
        check_path(path)
        check_name(path)
        if path not in self or self.entries[path].blob != entry.blob:
            self.entries[path] = entry
            self._note_change(path)

    def remove(self, path: str) -> None:
        if self.entries.pop(path, None):
            self._note_change(path)

    def _note_change(self, path: str) -> None:
        self.changed.add(path)
        self._settings.pop(path, None)

    def _chunks(self, entry: DraftFile) -> Iterator[bytes]:
        try:
            if entry.content is not None:
                yield entry.content
            elif entry.blob.size <= CHUNK_BYTES:
                yield self._store.read(entry.blob)  # which is cached, and the reader asks several times
            else:
                yield from self._store.chunks(entry.blob)
        except NoResultFound:  # the file has been replaced, and its data removed
            raise changed_meanwhile() from None


def as_mapping(value: object) -> Settings:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def changed_meanwhile() -> Conflict:
    return Conflict(
        msg("draft_changed", "The draft was changed elsewhere meanwhile. Look at it, and then try again.")
    )
