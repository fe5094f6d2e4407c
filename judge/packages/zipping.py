"""Writing zips: the same files always give the same bytes, and none is held in memory whole."""

import posixpath
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages.folder import list_folder
from judge.packages.package import prefix_errors
from judge.packages.tree import File, Link, resolve_links

_LINK_MODE = stat.S_IFLNK | 0o777


def zip_folder(folder: Path, out: BinaryIO) -> None:
    """Zip a package's folder without its hidden files. No link that leaves it is followed."""
    if not folder.is_dir():
        raise ProblemError(msg("folder_not_found", "{folder}: no such folder", folder=folder))
    entries = list_folder(folder).entries
    files = resolve_links(entries)
    originals = {entry: name for name, entry in entries.items() if isinstance(entry, File)}
    with ZipFile(out, "w") as archive:
        for name, file in files.items():
            if file.broken:  # the reader decides whether it matters
                link = entries.get(name)
                archive.writestr(_info(name, _LINK_MODE), link.target if isinstance(link, Link) else "/")
            elif originals[file] == name:
                with prefix_errors(name):
                    add_file(archive, name, file.chunks())
            else:
                add_link(archive, name, originals[file])


def add_file(archive: ZipFile, name: str, chunks: Iterable[bytes]) -> None:
    with archive.open(_info(name, stat.S_IFREG | 0o644), "w") as entry:
        for chunk in chunks:
            entry.write(chunk)


def add_link(archive: ZipFile, name: str, target: str) -> None:
    # By way of "..", so that the link is still recognised after Windows has made a file of it.
    folder = posixpath.dirname("/" + name)
    relative = posixpath.relpath("/" + target, folder)
    if folder != "/" and not relative.startswith("../"):
        relative = f"../{posixpath.basename(folder)}/{relative}"
    archive.writestr(_info(name, _LINK_MODE), relative)


def _info(name: str, mode: int) -> ZipInfo:
    info = ZipInfo(name)
    info.create_system = 3  # Unix, on which the mode has a meaning
    info.external_attr = mode << 16
    info.compress_type = ZIP_DEFLATED
    # Several times faster than the default on case data. It is public, as compress_level, only from 3.13.
    info._compresslevel = 1  # type: ignore[attr-defined]
    return info
