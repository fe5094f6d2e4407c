"""Small packages for the tests, written as mappings from file name to content."""

import io
import stat
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from judge.model import blobs
from judge.model.blobs import Blob, BlobStore
from judge.packages import Imported, read_package
from judge.packages.tree import Link

Files = Mapping[str, str | bytes | Link | None]  # None leaves a file out

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
REFERENCE = "a, b = map(int, input().split())\nprint(a + b)\n"
HEADER = "problem_format_version: 2025-09\nname: Sum\n"
MANIFEST = HEADER + "limits: {time_limit: 1.5, memory: 128}\n"


def case(name: str, given: str = "1 2\n", answer: str = "3\n") -> dict[str, str]:
    return {f"data/{name}.in": given, f"data/{name}.ans": answer}


CURRENT = {
    "problem.yaml": MANIFEST,
    "statement/problem.en.md": "Add $a$ and $b$.\n",
    "submissions/accepted/sum.py": REFERENCE,
    **case("sample/1"),
    **case("secret/1", "2 2\n", "4\n"),
}
LEGACY = CURRENT | {"problem.yaml": "name: Sum\n"}


class MemoryStore(blobs.MemoryStore):
    puts = 0

    def put(self, chunks: Iterable[bytes]) -> Blob:
        self.puts += 1
        return super().put(chunks)


def zipped(files: Files, compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", compression) as archive:
        for name, content in files.items():
            if isinstance(content, Link):
                info = zipfile.ZipInfo(name)
                info.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(info, content.target)
            elif content is not None:
                archive.writestr(name, content)
    return out.getvalue()


def as_folder(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            (folder / name).symlink_to(content.target)
        elif content is not None:
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def read(upload: Files | bytes, store: BlobStore | None = None, **options) -> Imported:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        path.write_bytes(upload if isinstance(upload, bytes) else zipped(upload))
        return read_package(path, store or MemoryStore(), **options)


def report(imported: Imported) -> str:
    return "\n".join(map(str, imported.notes + imported.warnings))


def names(imported: Imported) -> list[str]:
    return [each.name for each in imported.problem.cases]
