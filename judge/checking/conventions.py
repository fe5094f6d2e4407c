"""How checkers are called, and what their exit codes mean. Each judge has its own convention."""

import re
from typing import NamedTuple

from judge.checking.testlib import follows_testlib
from judge.model.problem import Source
from judge.model.results import Verdict

INPUT, OUTPUT, ANSWER, FEEDBACK = ".case/input", ".case/output", ".case/answer", ".case/feedback/"


class Convention(NamedTuple):
    arguments: tuple[str, ...]  # without OUTPUT among them, the output comes on stdin
    verdicts: dict[int, Verdict]  # by exit code: first the one that accepts, then the usual one that rejects

    def stdin(self, input: bytes, output: bytes) -> bytes:
        """Returns what a checker gets on its standard input."""
        if OUTPUT not in self.arguments:
            return output
        return b"" if ANSWER in self.arguments else input


ICPC = Convention((INPUT, ANSWER, FEEDBACK), {42: Verdict.AC, 43: Verdict.WA})
# Beside a wrong answer, testlib has codes for a wrong format, for extra output and for an early end.
TESTLIB = Convention((INPUT, OUTPUT, ANSWER), {0: Verdict.AC} | dict.fromkeys((1, 2, 4, 8), Verdict.WA))
_ZERO_ACCEPTS = {0: Verdict.AC} | dict.fromkeys(range(1, 256), Verdict.WA)

# Nothing in such a checker's code gives it away, so a comment declares it, and goes wherever the code goes.
_DECLARED = {
    "hustoj": Convention((INPUT, ANSWER, OUTPUT), _ZERO_ACCEPTS),
    "qduoj": Convention((INPUT, OUTPUT), _ZERO_ACCEPTS),  # Hydro's version of QingdaoU's
    "qingdaou": Convention((INPUT, OUTPUT), {0: Verdict.AC, 1: Verdict.WA}),
}


def declaration(name: str) -> str:
    """The text of the comment by which a checker declares its convention."""
    return f"checker convention: {name}"


_DECLARATION = re.compile(rf"^(?:#|//) {declaration('')}({'|'.join(_DECLARED)})\s*$", re.MULTILINE)


def convention_of(source: Source) -> Convention:
    if declared := _DECLARATION.search(source.text):
        return _DECLARED[declared[1]]
    return TESTLIB if follows_testlib(source) else ICPC
