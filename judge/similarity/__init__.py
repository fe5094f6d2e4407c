"""Finds the sources of one problem that are most alike.

`tokens.py` reduces a source to what renaming, comments and layout leave unchanged, and `matching.py`
fingerprints and compares those. That takes seconds of pure Python, so it happens in a child process,
where it holds neither the caller's interpreter lock nor, afterwards, its memory.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple


class Source(NamedTuple):
    text: str  # its lines end in "\n"
    lexer: str  # the name that Pygments knows


class Pair(NamedTuple):
    indexes: tuple[int, int]  # of the two sources
    similarity: float  # from 0 to 1
    lines: tuple[list[int], list[int]]  # those of each source that match, counted from 1


def alike_pairs(sources: Sequence[Source], starters: Sequence[Source] = ()) -> list[Pair]:
    """Returns each source's closest matches, most alike first. Starter code counts for nothing."""
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps((sources, starters)),
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        check=True,
    )
    pairs: list[Pair] = pickle.loads(child.stdout)
    return pairs
