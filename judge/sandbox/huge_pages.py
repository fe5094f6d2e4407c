"""Estimates the memory that partly unmapped huge pages hold outside a program's resident size.

Such a page stays whole until the host runs short. Forbidding huge pages would cure that, but makes work on
large numpy arrays several times slower. The kernel counts these pages only for the whole host, so the
estimate decides no verdict: a run that it puts over its limit is repeated without huge pages.
"""

import mmap
import re
from pathlib import Path

_HUGE_PAGE_BYTES = mmap.PAGESIZE**2 // 8  # what one page of eight-byte entries maps
_COUNTER = re.compile(rb"^thp_deferred_split_page (\d+)", re.MULTILINE)


def stranded_bytes() -> int | None:
    """The size of all huge pages partly unmapped since the host started. None if the kernel does not say."""
    try:
        found = _COUNTER.search(Path("/proc/vmstat").read_bytes())
    except OSError:
        return None
    return int(found[1]) * _HUGE_PAGE_BYTES if found else None
