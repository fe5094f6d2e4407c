"""Judge0's `additional_files`: a zip that is unpacked into the program's working folder."""

import io
import zlib
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import TypeAdapter

from judge.executions.files import MAX_FILES, GivenFiles
from judge.model.messages import msg
from judge.model.validation import InvalidValue
from judge.sandbox.model import MIB

MAX_UNPACKED_BYTES = 10 * MIB  # Judge0's default

_INDEX_ENTRY = b"PK\x01\x02"
_FILES = TypeAdapter[dict[str, bytes]](GivenFiles)


def unpacked(zipped: bytes | None) -> dict[str, bytes]:
    if not zipped:
        return {}
    too_large = msg(
        "judge0_zip_too_large",
        "may hold {count} files, and {mib} MiB when unpacked",
        count=MAX_FILES,
        mib=MAX_UNPACKED_BYTES // MIB,
    )
    if zipped.count(_INDEX_ENTRY) > 10 * MAX_FILES:  # the index is read whole; a jar inside has one too
        raise InvalidValue(too_large)
    try:
        archive = ZipFile(io.BytesIO(zipped), metadata_encoding="utf-8")
        entries = archive.infolist()
        is_too_large = (
            len(entries) > MAX_FILES or sum(each.file_size for each in entries) > MAX_UNPACKED_BYTES
        )
        # Other methods would unpack all that they hold, whatever size they declare.
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries):
            raise BadZipFile("only deflate is supported")
        files = (
            {}
            if is_too_large
            else {each.filename: archive.open(each).read(each.file_size + 1) for each in entries}
        )
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise InvalidValue(
            msg("judge0_not_a_zip", "is not a zip that can be read: {cause}", cause=str(error)[:200])
        ) from error
    if is_too_large:
        raise InvalidValue(too_large)
    return _FILES.validate_python(files)
