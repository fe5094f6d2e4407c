"""Listing a package that is a zip. Nothing is unpacked to disk."""

import io
import stat
import struct
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from judge.model.blobs import CHUNK_BYTES
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.encodings import UTF8, encoding_of
from judge.packages.limits import in_units
from judge.packages.package import prefix_errors
from judge.packages.text import not_text
from judge.packages.tree import (
    File,
    Link,
    Listing,
    check_entry_count,
    check_path,
    file_system_error,
    is_clutter,
)

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_NAMES = msg("zip_names", "the names in the zip")
_DAMAGE = (
    BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    ValueError,
    OverflowError,
)


class _CappedReader(io.BufferedReader):
    """zipfile loads its whole index in one read, before we can count the entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > limits.MAX_ZIP_INDEX_BYTES:
            raise ProblemError(
                msg(
                    "zip_index_too_large",
                    "the zip's index is too large; it may list {count:,} files",
                    count=limits.MAX_ENTRIES,
                )
            )
        return super().read(size)


@contextmanager
def open_zip(path: Path, encoding: str | None = None) -> Iterator[Listing]:
    try:
        raw = io.FileIO(path)
    except OSError as error:
        raise file_system_error(error) from error
    with _CappedReader(raw) as file:
        if not file.peek():
            raise ProblemError(msg("zip_file_empty", "the file is empty, not a zip"))
        try:
            archive = ZipFile(file)
        except _DAMAGE as error:
            raise ProblemError(
                msg(
                    "not_a_zip",
                    "the file is not a zip or FPS's XML, or the zip is truncated or damaged; other archives "
                    "(RAR, 7z, tar) must be unpacked and zipped",
                )
            ) from error
        with archive:
            _check_sizes(archive.infolist(), path.stat().st_size)
            yield _list(archive, encoding)


def _check_sizes(infos: list[ZipInfo], zip_bytes: int) -> None:
    """Declared sizes can be trusted, because zipfile stops reading an entry at its declared size."""
    check_entry_count(len(infos))
    unpacked = sum(info.file_size for info in infos)
    if unpacked > limits.MAX_UNPACKED_BYTES:
        raise ProblemError(
            msg(
                "zip_too_large",
                "the zip is too large, or a zip bomb: it would unpack to {size}, and the limit is {limit}",
                size=in_units(unpacked),
                limit=in_units(limits.MAX_UNPACKED_BYTES),
            )
        )
    if sum(info.compress_size for info in infos) > zip_bytes:
        raise ProblemError(
            msg("zip_entries_overlap", "the zip is damaged, or a zip bomb: its entries overlap")
        )


def _list(archive: ZipFile, stated: str | None) -> Listing:
    listing = Listing({}, [])
    # Names without the UTF-8 flag are in their maker's code page.
    names = b"\n".join(_name_bytes(info) for info in archive.infolist() if not info.flag_bits & _UTF8_FLAG)
    with prefix_errors(_NAMES):
        guess = encoding_of([names], stated, holds_names=True)
    for info in archive.infolist():
        encoding = UTF8 if info.flag_bits & _UTF8_FLAG else guess.name
        with prefix_errors(_NAMES):
            stored = _decode(_name_bytes(info), encoding)
        stored = unicodedata.normalize("NFC", stored).replace("\\", "/")
        parts = [part for part in stored.split("/") if part not in ("", ".")]
        if stored.endswith("/") or not parts:
            continue
        check_path(stored)
        name = "/".join(parts)
        check_path(name)
        if any(map(is_clutter, parts)):
            listing.clutter.append(name)
        elif name in listing.entries:
            raise ProblemError(
                msg(
                    "zip_duplicate_entry",
                    "{name}: duplicate entry; the zip holds two files of this name",
                    name=name,
                )
            )
        else:
            listing.entries[name] = _entry(archive, info, name, encoding)
    return listing


def _name_bytes(info: ZipInfo) -> bytes:
    return info.orig_filename.encode(UTF8 if info.flag_bits & _UTF8_FLAG else "cp437")


def _decode(name: bytes, encoding: str) -> str:
    try:
        return name.decode(encoding)
    except UnicodeError:
        raise not_text(encoding) from None


def _entry(archive: ZipFile, info: ZipInfo, name: str, encoding: str) -> File | Link:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise ProblemError(
            msg("zip_encrypted", "{name}: the zip is encrypted; make it again without a password", name=name)
        )
    # zipfile puts no bound on what one read of a bzip2 or LZMA entry expands to.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ProblemError(
            msg(
                "zip_compression",
                "{name}: unsupported compression method; make the zip again with Deflate",
                name=name,
            )
        )
    file = File(info.file_size, partial(_chunks, archive, info))
    if not stat.S_ISLNK(info.external_attr >> 16):
        return file
    if file.size > limits.MAX_PATH_BYTES:
        raise ProblemError(msg("link_target_too_long", "{name}: this link's target is too long", name=name))
    with prefix_errors(name):
        return Link(unicodedata.normalize("NFC", _decode(file.head(), encoding)))


def _chunks(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
    except _DAMAGE as error:
        raise ProblemError(
            msg("zip_damaged_here", "the zip is truncated or damaged here ({cause})", cause=str(error))
        ) from error
