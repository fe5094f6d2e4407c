"""Names of cases and groups."""

import re

from judge.model.messages import msg
from judge.model.problem import ProblemError
from judge.packages import limits

_FORBIDDEN = re.compile(r"[\x00-\x1f\\]|^.:")
_PORTABLE = re.compile(r"[A-Za-z0-9]([A-Za-z0-9_.-]{0,98}[A-Za-z0-9_-])?")
_RESERVED = re.compile(
    r"(con|prn|aux|nul|com\d|lpt\d|test_group|testdata)(\..*)?|.*\.(files|in|ans|yaml|db|ini)", re.I
)


def check_name(name: str) -> str:
    """A name may have slashes, but taken as a path it stays inside its folder."""
    escapes = any(part.strip() in ("", ".", "..") for part in name.split("/"))
    if escapes or _FORBIDDEN.search(name) or len(name.encode()) > limits.MAX_PATH_BYTES:
        raise ProblemError(
            msg(
                "case_name_unsafe",
                "{name!r} cannot be the name of a case or group: it is not safe as a file name",
                name=name[:100],
            )
        )
    return name


def is_portable(part: str) -> bool:
    """Whether the ICPC format and every file system take this as the name of a case or folder."""
    return bool(_PORTABLE.fullmatch(part)) and not _RESERVED.fullmatch(part)


def simplified(name: str) -> str:
    """The ASCII letters and digits of a name, joined by hyphens. May be empty."""
    return "-".join(re.findall(r"[A-Za-z0-9]+", name))[:60].rstrip("-")


def numerically(name: str) -> tuple[list[str | int], str]:
    """A key that sorts 2 before 10."""
    pieces = re.split(r"(\d+)", name.casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], name
