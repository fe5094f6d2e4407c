"""An open package: its files, bounded ways to read them, and the report of what was done with each."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from judge.blobs import Blob, BlobStore
from judge.packages import limits
from judge.packages.limits import in_units
from judge.packages.text import case_chunks, decode_chunks, decode_source, encoding_of
from judge.packages.tree import File
from judge.problem import MAX_SOURCE_BYTES, Problem, ProblemError


@dataclass(frozen=True)
class Imported:
    problem: Problem
    format: str  # icpc-2025-09, icpc-legacy, plain or json
    notes: list[str]  # what was skipped, converted or assumed
    warnings: list[str]  # what the author probably wants to fix


@contextmanager
def prefix_errors(name: str) -> Iterator[None]:
    """Put a file's name in front of a refusal raised by code that does not know it."""
    try:
        yield
    except ProblemError as error:
        raise ProblemError(f"{name}: {error}") from error


class Package:
    def __init__(self, files: dict[str, File], store: BlobStore) -> None:
        self.files = files
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.constants: dict[str, str] = {}  # put in place of {{name}} in texts and programs
        self.yaml_bytes = 0
        self._store = store
        self._names = sorted(files)
        self._untouched = set(files)
        self._text_bytes = 0
        self._cases: dict[File, tuple[Blob, set[str]]] = {}

    def __contains__(self, name: str) -> bool:
        return name in self.files

    def under(self, folder: str) -> list[str]:
        """The files at any depth below a folder, sorted."""
        return self.starting_with(folder + "/")

    def starting_with(self, prefix: str) -> list[str]:
        return self._names[bisect_left(self._names, prefix) : bisect_left(self._names, prefix + "\U0010ffff")]

    def children(self, folder: str) -> list[str]:
        """The files and folders directly in a folder, sorted."""
        return sorted({f"{folder}/{name[len(folder) + 1 :].split('/')[0]}" for name in self.under(folder)})

    def text(self, name: str, limit: int = limits.MAX_TEXT_BYTES) -> str:
        data, changes = self._load(name, limit), set[str]()
        with prefix_errors(name):
            text = "".join(decode_chunks([data], encoding_of([data]), changes))
        self._note_changes(name, changes)
        return self._with_constants(name, text, limit)

    def source(self, name: str) -> str:
        data = self._load(name, MAX_SOURCE_BYTES)
        with prefix_errors(name):
            source = decode_source(data)
        if source.encode() != data:
            self.notes.append(f"{name}: converted to UTF-8 with LF line ends")
        return self._with_constants(name, source, MAX_SOURCE_BYTES)

    def case_data(self, name: str) -> Blob:
        """Store an input or answer, converted to UTF-8 with LF."""
        file = self._take(self._behind_flattened_link(name), limits.MAX_CASE_BYTES)
        if file not in self._cases:
            changes = set[str]()
            with prefix_errors(name):
                chunks = case_chunks(file.chunks(), encoding_of(file.chunks()), changes)
                self._cases[file] = self._store.put(chunks), changes
        blob, changes = self._cases[file]
        self._note_changes(name, changes)
        return blob

    def verbatim(self, name: str, limit: int) -> Blob:
        file = self._take(name, limit)
        with prefix_errors(name):
            return self._store.put(file.chunks())

    def head(self, name: str) -> bytes:
        with prefix_errors(name):
            return self.files[name].head()

    def skip(self, name: str, reason: str, *, warn: bool = False) -> None:
        """Report a file, or each file of a folder, as left out."""
        for each in [name] if name in self else self.under(name):
            self._untouched.discard(each)
            (self.warnings if warn else self.notes).append(f"{each}: skipped, {reason}")

    def finish(self, problem: Problem, format: str) -> Imported:
        for name in sorted(self._untouched):
            self.skip(name, "not used")
        return Imported(problem, format, list(dict.fromkeys(self.notes)), list(dict.fromkeys(self.warnings)))

    def count_text(self, name: str, size: int) -> None:
        self._text_bytes += size
        if self._text_bytes > limits.MAX_TEXT_TOTAL_BYTES:
            total = in_units(limits.MAX_TEXT_TOTAL_BYTES)
            raise ProblemError(f"{name}: the package's texts and programs come to more than {total}")

    def _take(self, name: str, limit: int) -> File:
        file = self.files[name]
        if file.size > limit:
            raise ProblemError(f"{name}: too large at {in_units(file.size)}; the limit is {in_units(limit)}")
        self._untouched.discard(name)
        return file

    def _load(self, name: str, limit: int) -> bytes:
        file = self._take(name, limit)
        self.count_text(name, file.size)
        with prefix_errors(name):
            return b"".join(file.chunks())

    def _behind_flattened_link(self, name: str) -> str:
        """Git and most unzippers on Windows turn a link into a file that holds the target's path."""
        for _ in range(limits.MAX_LINK_HOPS):
            if not 0 < self.files[name].size <= 200:
                break
            path = self.head(name).decode(errors="replace")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            if not path.startswith("../") or target not in self:
                break
            self._untouched.discard(name)
            self.notes.append(f"{name}: holds only a path, so it was read as a link to {target}")
            name = target
        return name

    def _with_constants(self, name: str, text: str, limit: int) -> str:
        if not self.constants:
            return text
        pieces = re.split(r"(\{\{[\w.]+\}\})", text)
        pieces[1::2] = [self.constants.get(piece[2:-2], piece) for piece in pieces[1::2]]
        size = sum(map(len, pieces))
        if size > limit:
            raise ProblemError(f"{name}: larger than {in_units(limit)} once its constants are filled in")
        self.count_text(name, max(0, size - len(text)))
        return "".join(pieces)

    def _note_changes(self, name: str, changes: set[str]) -> None:
        if changes:
            self.notes.append(f"{name}: {', '.join(sorted(changes))}")
