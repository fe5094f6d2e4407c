"""Listing a package that is a zip. Nothing is unpacked to disk."""

import io
import stat
import struct
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from judge.blobs import CHUNK_BYTES
from judge.packages import limits
from judge.packages.foreign import refuse_other_file_types
from judge.packages.limits import in_units
from judge.packages.text import encoding_of
from judge.packages.tree import File, Link, Listing, check_entry_count, check_path, is_clutter
from judge.problem import ProblemError

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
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
            raise ProblemError(f"the zip's index is too large; it may list {limits.MAX_ENTRIES:,} files")
        return super().read(size)


@contextmanager
def open_zip(path: Path) -> Iterator[Listing]:
    try:
        raw = io.FileIO(path)
    except OSError as error:
        raise ProblemError(f"{path}: {error.strerror}") from error
    with _CappedReader(raw) as file:
        head = file.read(4096)
        refuse_other_file_types(head)
        try:
            archive = ZipFile(file)
        except _DAMAGE as error:
            cause = "the zip is truncated or damaged" if head.startswith(b"PK") else "the file is not a zip"
            raise ProblemError(cause) from error
        with archive:
            _check_sizes(archive.infolist(), path.stat().st_size)
            yield _list(archive)


def _check_sizes(infos: list[ZipInfo], zip_bytes: int) -> None:
    """Declared sizes can be trusted, because zipfile stops reading an entry at its declared size."""
    check_entry_count(len(infos))
    unpacked = sum(info.file_size for info in infos)
    if unpacked > limits.MAX_UNPACKED_BYTES:
        raise ProblemError(
            f"the zip is too large, or a zip bomb: it would unpack to {in_units(unpacked)}, "
            f"and the limit is {in_units(limits.MAX_UNPACKED_BYTES)}"
        )
    if sum(info.compress_size for info in infos) > zip_bytes:
        raise ProblemError("the zip is damaged, or a zip bomb: its entries overlap")


def _list(archive: ZipFile) -> Listing:
    listing = Listing({}, [])
    encoding = _name_encoding(archive.infolist())
    for info in archive.infolist():
        stored = info.orig_filename if info.flag_bits & _UTF8_FLAG else _name_bytes(info).decode(encoding)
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
            raise ProblemError(f"{name}: duplicate entry; the zip holds two files of this name")
        else:
            listing.entries[name] = _entry(archive, info, name, encoding)
    return listing


def _name_bytes(info: ZipInfo) -> bytes:
    return info.orig_filename.encode("cp437")


def _name_encoding(infos: list[ZipInfo]) -> str:
    """Names without the UTF-8 flag are in their maker's code page. We detect it from all at once."""
    names = [_name_bytes(info) for info in infos if not info.flag_bits & _UTF8_FLAG]
    with suppress(ProblemError, UnicodeError):
        encoding = encoding_of([b"\n".join(name for name in names if not name.isascii())])
        if all(name.decode(encoding).count("/") == name.count(b"/") for name in names):
            return encoding
    return "cp437"


def _entry(archive: ZipFile, info: ZipInfo, name: str, encoding: str) -> File | Link:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise ProblemError(f"{name}: the zip is encrypted; make it again without a password")
    # zipfile puts no bound on what one read of a bzip2 or LZMA entry expands to.
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ProblemError(f"{name}: unsupported compression method; make the zip again with Deflate")
    file = File(info.file_size, partial(_chunks, archive, info))
    if not stat.S_ISLNK(info.external_attr >> 16):
        return file
    if file.size > limits.MAX_PATH_BYTES:
        raise ProblemError(f"{name}: this link's target is too long")
    try:
        target = file.head().decode(
            "utf_8" if info.flag_bits & _UTF8_FLAG or encoding == "cp437" else encoding
        )
    except (ProblemError, UnicodeError) as error:
        raise ProblemError(f"{name}: this link is damaged") from error
    return Link(unicodedata.normalize("NFC", target))


def _chunks(archive: ZipFile, info: ZipInfo) -> Iterator[bytes]:
    try:
        with archive.open(info) as file:
            while chunk := file.read(CHUNK_BYTES):
                yield chunk
    except _DAMAGE as error:
        raise ProblemError(f"the zip is truncated or damaged here ({error})") from error
