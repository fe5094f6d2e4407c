"""Takes the files that are dropped, pasted or uploaded into a draft."""

import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from app.authoring.drafts.cases import read_case_files
from app.authoring.drafts.storage import Draft, Drafts
from app.core.errors import Invalid
from app.problems.publishing import scratch_store
from app.problems.uploads import Upload
from judge.model.blobs import Blob
from judge.model.messages import Message, msg
from judge.packages.archive import open_zip
from judge.packages.encodings import stated_encoding
from judge.packages.images import shown_ending
from judge.packages.package import prefix_errors
from judge.packages.tree import File, check_entry_count, resolve_links


def receive_cases(
    drafts: Drafts,
    scratch: Path,
    id: str,
    sent: Mapping[str, File],
    folder: str,
    encoding: str | None,
    seen: int | None,
) -> tuple[Draft, list[Message]]:
    """Adds inputs and answers, and those in any zip. They replace the draft's files of the same names."""
    encoding = stated_encoding(encoding) if encoding else None
    with ExitStack() as stack:
        files = {}
        for name, file in sent.items():
            if not name.lower().endswith(".zip"):
                files[name] = file
                continue
            copy = stack.enter_context(tempfile.NamedTemporaryFile(prefix="upload-", dir=scratch))
            copy.writelines(file.chunks())
            copy.flush()
            with prefix_errors(name):
                files |= resolve_links(stack.enter_context(open_zip(Path(copy.name), encoding)).entries)
            check_entry_count(len(files))
        store = stack.enter_context(scratch_store(scratch))
        blobs, remarks = read_case_files(drafts.get(id).tree, files, folder, store, encoding)
        if not blobs:
            raise Invalid(
                msg("draft_no_cases", "None of these is a case. Name the files like 1.in and 1.out.")
            )
        with closing(Upload.begin(drafts.catalog.store)) as upload:
            upload.stage(filter(None, blobs.values()), store)
            return drafts.put_files(id, blobs, seen), remarks


def receive_file(drafts: Drafts, id: str, path: str, data: bytes, seen: int | None) -> Draft:
    with closing(Upload.begin(drafts.catalog.store)) as upload:
        return drafts.put_files(id, {path: upload.put([data])}, seen)


def receive_image(drafts: Drafts, id: str, data: bytes) -> tuple[Draft, str]:
    """Puts an image or a PDF beside the statement, and returns the name by which Markdown shows it."""
    if not (ending := shown_ending(data)):
        raise Invalid(msg("draft_not_an_image", "This is not a PNG, JPEG, GIF or WebP image, or a PDF."))
    name = Blob.of(data).digest[:12] + ending
    return receive_file(drafts, id, f"statement/{name}", data, None), name
