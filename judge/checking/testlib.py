"""Recognises programs that are written with testlib, which has other conventions than the ICPC format."""

import posixpath
import re

from judge.model.problem import Source

TESTLIB = "testlib.h"

_INCLUDES_TESTLIB = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<][^">\n]*\btestlib\.h[">]', re.MULTILINE)
_GUARD = re.compile(r"^[ \t]*#[ \t]*ifndef[ \t]+_TESTLIB_H_\b", re.MULTILINE)
_CONDITION = re.compile(r"^[ \t]*#[ \t]*(if|endif)", re.MULTILINE)
# The copies that are patched for Kattis and DOMjudge have these, and so do wrappers around the original.
_SPEAKS_ICPC = re.compile(r"OK_EXIT_CODE\s+42\b|judgemessage\.txt|exit\s*\(\s*42\s*\)")
_TAKES_OUTPUT_LAST = re.compile(r"\bouf\.init\(\s*arg[sv]\[3\]")


def uses_testlib(source: Source) -> bool:
    """Whether the program has testlib pasted in, or brings some testlib.h and includes it."""
    has_it = any(posixpath.basename(name) == TESTLIB for name in source.files)
    return bool(_GUARD.search(source.text)) or (has_it and _mentions(source, _INCLUDES_TESTLIB))


def follows_testlib(source: Source) -> bool:
    """Whether a checker or interactor takes testlib's arguments, and gives its exit codes."""
    return uses_testlib(source) and not _mentions(source, _SPEAKS_ICPC)


def is_patched_for_hustoj(source: Source) -> bool:
    """Whether its testlib takes the answer before the output."""
    return _mentions(source, _TAKES_OUTPUT_LAST)


def without_testlib(code: str) -> str:
    """Returns the code without a copy of testlib that is pasted into it."""
    if guard := _GUARD.search(code):
        depth = 0
        for directive in _CONDITION.finditer(code, guard.start()):
            depth += 1 if directive[1] == "if" else -1
            if not depth:
                return code[: guard.start()] + code[directive.end() :]
    return code


def _mentions(source: Source, pattern: re.Pattern[str]) -> bool:
    return any(map(pattern.search, source.files.values()))
