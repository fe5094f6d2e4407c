"""Recognises programs that are written with testlib, which has other conventions than the ICPC format."""

import posixpath
import re

from judge.model.problem import Source

TESTLIB = "testlib.h"

_INCLUDES_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<][^">\n]*\btestlib\.h[">]', re.MULTILINE)
# The copies that are patched for Kattis and DOMjudge have these, and so do wrappers around the original.
_SPEAKS_ICPC = re.compile(r"OK_EXIT_CODE\s+42\b|judgemessage\.txt|exit\s*\(\s*42\s*\)")


def uses_testlib(source: Source) -> bool:
    """Whether the program brings some testlib.h, and includes it."""
    has_it = any(posixpath.basename(name) == TESTLIB for name in source.files)
    return has_it and any(map(_INCLUDES_TESTLIB.search, source.files.values()))


def follows_testlib(source: Source) -> bool:
    """Whether a checker or interactor takes testlib's arguments, and gives its exit codes."""
    return uses_testlib(source) and not any(map(_SPEAKS_ICPC.search, source.files.values()))
