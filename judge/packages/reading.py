"""Opening a folder or zip, finding the package in it, and choosing its reader."""

import posixpath
import re
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path

from judge.model.blobs import BlobStore
from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits
from judge.packages.archive import open_zip
from judge.packages.encodings import stated_encoding
from judge.packages.folder import list_folder
from judge.packages.foreign import refuse_other_judges
from judge.packages.icpc.manifest import MANIFEST
from judge.packages.icpc.reader import read_icpc
from judge.packages.package import Imported, Package, skipped
from judge.packages.plain import read_plain
from judge.packages.rules import UNTITLED, check_time_limit
from judge.packages.tree import Listing, resolve_links

# A legacy package need not have a problem.yaml. These tell it from a plain zip with a data/ folder.
_ICPC_PARTS = (
    "problem_statement/",
    "statement/",
    "submissions/",
    "input_validators/",
    "output_validator",
    "include/",
    "graders/",
    "static_validator/",
    "input_format_validators/",
    "domjudge-problem.ini",
    ".timelimit",
)
_SETTINGS_FILE = re.compile(r"(problem|emberjudge|testdata|test_group)\.ya?ml(\.txt)?", re.I)


def read_package(
    path: Path,
    store: BlobStore,
    *,
    time_limit_ms: int | None = None,
    fallback_time_limit_ms: int | None = None,
    title: str = "",
    encoding: str | None = None,
    require_cases: bool = True,
) -> Imported:
    """Read a folder or zip, putting its cases and images in `store`. Raises ProblemError.

    `time_limit_ms` overrides the package's own limit, and `title` serves when the package has none.
    `fallback_time_limit_ms` serves when it neither states a limit nor has a solution to derive one from.
    `encoding` is that of the files and names that have no byte-order mark and are not plainly UTF-8.
    Without `require_cases`, a package whose data is yet to be generated can be read.
    """
    if time_limit_ms is not None:
        check_time_limit(time_limit_ms, "time_limit_ms")
    encoding = stated_encoding(encoding) if encoding else None
    if not path.is_dir() and not path.is_file():
        raise ProblemError(msg("package_not_found", "{path}: no such folder or zip", path=path))
    with nullcontext(list_folder(path)) if path.is_dir() else open_zip(path, encoding) as listing:
        package = _open(listing, store, encoding)
        package.fallback_time_limit_ms = fallback_time_limit_ms
        read = read_icpc if _is_icpc(package.files) else read_plain
        title = title.strip()[: limits.MAX_TITLE_CHARS].strip() or UNTITLED
        return read(package, time_limit_ms, title, require_cases=require_cases)


def _open(listing: Listing, store: BlobStore, encoding: str | None) -> Package:
    refuse_other_judges(listing.entries)
    _refuse_misnamed(listing.entries)
    root = _root(listing.entries)
    inside = {
        name.removeprefix(root): entry for name, entry in listing.entries.items() if name.startswith(root)
    }
    package = Package(resolve_links(inside), store, encoding)
    package.notes += listing.notes
    package.notes += [
        skipped(name.removeprefix(root), msg("file_is_clutter", "a hidden or system file"))
        for name in sorted(listing.clutter)
    ]
    package.notes += [
        skipped(name, msg("file_outside_root", "outside {root}", root=root))
        for name in sorted(listing.entries)
        if not name.startswith(root)
    ]
    return package


def _refuse_misnamed(names: Collection[str]) -> None:
    """Passing over a problem.yml or a problem.yaml.txt would silently change the judging."""
    for name in names:
        folder, base = posixpath.split(name)
        if match := _SETTINGS_FILE.fullmatch(base):
            right = f"{match[1].lower()}.yaml"
            if posixpath.join(folder, right) not in names:
                raise ProblemError(
                    msg(
                        "settings_file_misnamed",
                        "{name}: this file must be named {right}",
                        name=name,
                        right=right,
                    )
                )


def _root(names: Collection[str]) -> str:
    """The wrapping folder, with its final slash; empty when there is none."""
    manifests = sorted((name for name in names if posixpath.basename(name) == MANIFEST), key=len)
    if manifests:
        root = manifests[0].removesuffix(MANIFEST)
        if other := next((name for name in manifests if not name.startswith(root)), None):
            raise ProblemError(
                msg(
                    "several_problems",
                    "{first} and {second}: several problems; add them one at a time",
                    first=manifests[0],
                    second=other,
                )
            )
        return root
    shared = posixpath.commonprefix([name.split("/")[:-1] for name in names])
    folders = list(shared)
    if "data" in folders and any(name.endswith("/testdata.yaml") for name in names):
        folders = folders[: folders.index("data")]
    return "".join(f"{folder}/" for folder in folders)


def _is_icpc(names: Collection[str]) -> bool:
    has_data = any(name.startswith(("data/sample/", "data/secret/")) for name in names)
    settings = ("/testdata.yaml", "/test_group.yaml", ".statement", ".interaction")
    has_more = any(name.startswith(_ICPC_PARTS) or name.endswith(settings) for name in names)
    return MANIFEST in names or (has_data and has_more)
