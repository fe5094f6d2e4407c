"""An open package: its files, bounded ways to read them, and the report of what was done with each."""

import posixpath
import re
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from judge.model.blobs import CHUNK_BYTES, Blob, BlobStore
from judge.model.messages import Message, msg
from judge.model.problem import MAX_SOURCE_BYTES, Problem, ProblemError, Visibility
from judge.packages import limits
from judge.packages.encodings import UTF8, Encoding, encoding_of
from judge.packages.limits import in_units
from judge.packages.text import case_chunks, decode_chunks
from judge.packages.tree import File

_BROKEN_LINK = msg("link_not_followed", "a link to no file of the package")


@dataclass(frozen=True)
class Fallback:
    """A way to do without a part of a problem, should it fail verification as it is."""

    apply: Callable[[Problem], Problem]
    remark: Message


@dataclass(frozen=True)
class Imported:
    problem: Problem
    format: str  # icpc-2025-09, icpc-legacy, plain, json, Hydro, QingdaoU or FPS
    notes: list[Message]  # what was skipped, converted or assumed
    warnings: list[Message]  # what the author probably wants to fix
    defaulted: frozenset[str] = frozenset()  # fields of the problem that hold a default, as none was stated
    visibility: Visibility | None = None  # None unless it was stated
    starts_hidden: bool = False  # if it is new; a problem that exists keeps its visibility
    name: str = ""  # its id on the judge that exported it
    fallbacks: tuple[Fallback, ...] = ()  # in the order in which to try them


def prefixed(name: str | Message, message: Message | list[Message]) -> Message:
    return msg("in_package_file", "{name}: {message}", name=name, message=message)


def skipped(name: str, reason: Message) -> Message:
    return msg("file_skipped", "{name}: skipped, {reason}", name=name, reason=reason)


def missing_file(name: str) -> ProblemError:
    return ProblemError(msg("named_file_missing", "{name} is not in the package", name=name[:200]))


@contextmanager
def prefix_errors(name: str | Message) -> Iterator[None]:
    """Put a file's name in front of a refusal raised by code that does not know it."""
    try:
        yield
    except ProblemError as error:
        raise ProblemError(prefixed(name, error.message)) from error


class Package:
    def __init__(self, files: dict[str, File], store: BlobStore, encoding: str | None = None) -> None:
        self.files = files
        self.notes: list[Message] = []
        self.warnings: list[Message] = []
        self.constants: dict[str, str] = {}  # put in place of {{name}} in texts and programs
        self.yaml_bytes = 0
        self.fallback_time_limit_ms: int | None = None  # serves if none is stated and none can be derived
        self._store = store
        self._names = sorted(files)
        self._untouched = set(files)
        self._text_bytes = 0
        self._cases: dict[File, tuple[Blob, set[Message]]] = {}
        self._stated_encoding = encoding
        self._ambiguous: tuple[str, Encoding] | None = None  # the first file that could be GBK too
        self._is_all_utf8 = True

    def __contains__(self, name: str) -> bool:
        return name in self.files

    def add(self, name: str, file: File) -> None:
        """Adds a file that was found within another. It is not reported if it goes unused."""
        if name not in self.files:
            insort(self._names, name)
        self.files[name] = file

    def require(self, name: str) -> str:
        if name not in self:
            raise missing_file(name)
        return name

    def untouched(self) -> list[str]:
        return sorted(self._untouched)

    def under(self, folder: str) -> list[str]:
        """The files at any depth below a folder, sorted."""
        return self.starting_with(folder + "/")

    def starting_with(self, prefix: str) -> list[str]:
        return self._names[bisect_left(self._names, prefix) : bisect_left(self._names, prefix + "\U0010ffff")]

    def children(self, folder: str) -> list[str]:
        """The files and folders directly in a folder, sorted."""
        return sorted({f"{folder}/{name[len(folder) + 1 :].split('/')[0]}" for name in self.under(folder)})

    def text(self, name: str, limit: int = limits.MAX_TEXT_BYTES) -> str:
        data, changes = self.load(name, limit), set[Message]()
        encoding = self._encoding_of(name, [data])
        with prefix_errors(name):
            text = "".join(decode_chunks([data], encoding, changes))
        self._note_changes(name, changes)
        return self._with_constants(name, text, limit)

    def source(self, name: str) -> str:
        return self.text(name, MAX_SOURCE_BYTES)

    def case_data(self, name: str) -> Blob:
        """Store an input or answer, converted to UTF-8 with LF."""
        target = self._behind_flattened_link(name)
        file = self._take(target, limits.MAX_CASE_BYTES)
        if file not in self._cases:
            # A small file is opened once. A large one is never held whole, and so is read twice.
            whole = list(self._chunks(target)) if file.size <= CHUNK_BYTES else None
            encoding, changes = self._encoding_of(target, whole or self._chunks(target)), set[Message]()
            with prefix_errors(name):
                chunks = case_chunks(whole or file.chunks(), encoding, changes)
                self._cases[file] = self._store.put(chunks), changes
        blob, changes = self._cases[file]
        self._note_changes(name, changes)
        return blob

    def verbatim(self, name: str, limit: int) -> Blob:
        file = self._take(name, limit)
        with prefix_errors(name):
            return self._store.put(file.chunks())

    def empty_data(self) -> Blob:
        return self._store.put([])

    def store_text(self, text: str) -> Blob:
        return self._store.put([text.encode()])

    def stored_start(self, blob: Blob | None, size: int) -> str:
        """The text with which stored data begins."""
        return next(self._store.chunks(blob), b"")[:size].decode(errors="ignore") if blob else ""

    def head(self, name: str) -> bytes:
        with prefix_errors(name):
            return b"" if self.files[name].broken else self.files[name].head()

    def skip(self, name: str, reason: Message, *, warn: bool = False) -> None:
        """Report a file, or each file of a folder, as left out."""
        for each in [name] if name in self else self.under(name):
            self._untouched.discard(each)
            (self.warnings if warn else self.notes).append(skipped(each, reason))

    def finish(self, problem: Problem, format: str, /, **stated: object) -> Imported:
        """`stated` says, of each field that has a default, whether the package gave its value."""
        for name in self.untouched():
            is_broken = self.files[name].broken
            self.skip(name, _BROKEN_LINK if is_broken else msg("file_not_used", "not used"))
        notes, warnings = list(dict.fromkeys(self.notes)), list(dict.fromkeys(self.warnings))
        defaulted = frozenset(field for field, is_stated in stated.items() if not is_stated)
        return Imported(problem, format, notes, warnings, defaulted)

    def count_text(self, name: str, size: int) -> None:
        self._text_bytes += size
        if self._text_bytes > limits.MAX_TEXT_TOTAL_BYTES:
            total = in_units(limits.MAX_TEXT_TOTAL_BYTES)
            raise ProblemError(
                msg(
                    "texts_too_large",
                    "{name}: the package's texts and programs come to more than {limit}",
                    name=name,
                    limit=total,
                )
            )

    def _take(self, name: str, limit: int) -> File:
        file = self.files[name]
        if file.broken:
            raise ProblemError(file.broken)
        if file.size > limit:
            raise ProblemError(
                msg(
                    "package_file_too_large",
                    "{name}: too large at {size}; the limit is {limit}",
                    name=name,
                    size=in_units(file.size),
                    limit=in_units(limit),
                )
            )
        self._untouched.discard(name)
        return file

    def load(self, name: str, limit: int) -> bytes:
        file = self._take(name, limit)
        self.count_text(name, file.size)
        return b"".join(self._chunks(name))

    def _chunks(self, name: str) -> Iterator[bytes]:
        with prefix_errors(name):
            yield from self.files[name].chunks()

    def _encoding_of(self, name: str, chunks: Iterable[bytes]) -> str:
        """Refuses a file that reads in two ways once any other has turned out not to be UTF-8."""
        encoding = encoding_of(chunks, self._stated_encoding)
        self._is_all_utf8 &= encoding.name == UTF8
        if encoding.ambiguous:
            self._ambiguous = self._ambiguous or (name, encoding)
        if self._ambiguous and not self._is_all_utf8:
            name, encoding = self._ambiguous
            raise ProblemError(prefixed(name, encoding.refusal().message))
        return encoding.name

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
            self.notes.append(
                msg(
                    "flattened_link",
                    "{name}: holds only a path, so it was read as a link to {target}",
                    name=name,
                    target=target,
                )
            )
            name = target
        return name

    def _with_constants(self, name: str, text: str, limit: int) -> str:
        if not self.constants:
            return text
        pieces = re.split(r"(\{\{[\w.]+\}\})", text)
        pieces[1::2] = [self.constants.get(piece[2:-2], piece) for piece in pieces[1::2]]
        size = sum(map(len, pieces))
        if size > limit:
            raise ProblemError(
                msg(
                    "too_large_with_constants",
                    "{name}: larger than {limit} once its constants are filled in",
                    name=name,
                    limit=in_units(limit),
                )
            )
        self.count_text(name, max(0, size - len(text)))
        return "".join(pieces)

    def _note_changes(self, name: str, changes: set[Message]) -> None:
        if changes:
            self.notes.append(prefixed(name, sorted(changes, key=str)))
