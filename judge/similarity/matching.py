"""Fingerprints sources, and ranks the pairs that share the most.

Every run of `_RUN` tokens has a fingerprint, so code matches wherever it is moved to. A pair's similarity is
the weight of the tokens that lie in a shared run, over the weight of all their tokens. Starter code weighs
nothing. What most sources have weighs little, but enough to show a long program that a whole class copied.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from judge.similarity import Pair, Source
from judge.similarity.tokens import Token, tokens_of

_RUN = 12
_COMMON_WEIGHT = 0.1
_LEAST_COMMON = 6  # fewer who share some code may be a group of friends, even in a small class
_LEAST_WEIGHT = 30  # short programs are alike by chance, so each is taken to weigh at least this
_LEAST_SIMILARITY = 0.2
_PARTNERS = 5  # how many of each source's closest matches are measured

Fingerprints = NDArray[np.uint64]


@dataclass
class _Document:
    lexer: str
    lines: NDArray[np.int32]  # of each token
    fingerprints: Fingerprints  # of the run that begins at each token
    weights: NDArray[np.float64]  # of each token
    telling: Fingerprints  # the distinct ones by which its partners are found


def rank_pairs(sources: Sequence[Source], starters: Sequence[Source]) -> list[Pair]:
    documents = [_read(source) for source in sources]
    if len(documents) < 2:
        return []
    _discount(documents, [_read(starter) for starter in starters])
    measured = [_measure(documents, indexes) for indexes in sorted(set(_candidates(documents)))]
    measured.sort(key=lambda each: (-each[0].similarity, -each[1]))
    return [pair for pair, _ in measured if pair.similarity >= _LEAST_SIMILARITY]


def _read(source: Source) -> _Document:
    tokens = tokens_of(source)
    fingerprints = _fingerprints(tokens)
    lines = np.array([token.line for token in tokens], np.int32)
    return _Document(source.lexer, lines, fingerprints, np.ones(len(tokens)), np.unique(fingerprints))


def _fingerprints(tokens: Sequence[Token]) -> Fingerprints:
    """Within a run, a name stands as the distance back to its last use there, which renaming keeps."""
    if len(tokens) < _RUN:
        return np.array([], np.uint64)
    codes, last_use = [], dict[str, int]()
    for index, (text, _, is_name) in enumerate(tokens):
        if is_name:
            codes.append(last_use.get(text, index) - index)
            last_use[text] = index
        else:
            codes.append(1 + xxh32_intdigest(text.encode(errors="replace")))
    runs = sliding_window_view(np.array(codes, np.int64), _RUN)
    runs = np.where(runs < -np.arange(_RUN), 0, runs)  # that use was before the run
    return np.array([xxh3_64_intdigest(run.tobytes()) for run in runs], np.uint64)


def _covered(document: _Document, wanted: Fingerprints) -> NDArray[np.bool_]:
    """Marks the tokens that lie in a run with one of these fingerprints, which must be sorted."""
    if not (wanted.size and document.fingerprints.size):
        return np.zeros(document.lines.size, bool)
    found = wanted.take(wanted.searchsorted(document.fingerprints), mode="clip") == document.fingerprints
    return np.convolve(found, np.ones(_RUN)) > 0


def _discount(documents: Sequence[_Document], starters: Sequence[_Document]) -> None:
    """Lowers the weights of common code, which is counted by language, and of starter code."""
    given = np.unique(np.concatenate([np.array([], np.uint64), *(each.telling for each in starters)]))
    for lexer, count in Counter(each.lexer for each in documents).items():
        peers = [each for each in documents if each.lexer == lexer]
        distinct, owners = np.unique(np.concatenate([each.telling for each in peers]), return_counts=True)
        common = distinct[owners >= max(_LEAST_COMMON, count // 2 + 1)]
        for document in peers:
            document.weights[_covered(document, common)] = _COMMON_WEIGHT
            document.weights[_covered(document, given)] = 0
            document.telling = np.setdiff1d(document.telling, given, assume_unique=True)


def _candidates(documents: Sequence[_Document]) -> Iterator[tuple[int, int]]:
    """Pairs each source with those that share most fingerprints with it, a rare one counting for more.

    It goes through an index of owners, one source at a time, so memory does not grow with the pairs.
    """
    sizes = [each.telling.size for each in documents]
    _, kinds, counts = np.unique(
        np.concatenate([each.telling for each in documents]), return_inverse=True, return_counts=True
    )
    owners = np.repeat(np.arange(len(documents)), sizes)
    totals = np.bincount(owners, 1 / counts[kinds], len(documents))
    owners, ends = owners[kinds.argsort()], counts.cumsum()
    for index, own in enumerate(np.split(kinds, np.cumsum(sizes)[:-1])):
        shared = np.zeros(len(documents))
        own = own[counts[own] > 1]
        for end, count in zip(ends[own].tolist(), counts[own].tolist(), strict=True):
            shared[owners[end - count : end]] += 1 / count
        shared[index] = 0
        closeness = shared / np.maximum(totals + totals[index], 1)
        for other in np.argsort(-closeness, kind="stable")[:_PARTNERS].tolist():
            if shared[other]:
                yield min(index, other), max(index, other)


def _measure(documents: Sequence[_Document], indexes: tuple[int, int]) -> tuple[Pair, float]:
    """Returns the pair, and the weight of what matches, which orders pairs that are equally alike."""
    both = [documents[index] for index in indexes]
    shared = np.intersect1d(both[0].telling, both[1].telling, assume_unique=True)
    matched, total, lines = 0.0, 0.0, []
    for document in both:
        matches = _covered(document, shared) & (document.weights > 0)
        matched += float(document.weights[matches].sum())
        total += max(float(document.weights.sum()), _LEAST_WEIGHT)
        is_mostly_matched = 2 * np.bincount(document.lines, matches) > np.bincount(document.lines)
        lines.append(np.flatnonzero(is_mostly_matched).tolist())
    return Pair(indexes, round(matched / total, 3), (lines[0], lines[1])), matched
