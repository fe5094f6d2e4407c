import pytest

from judge.similarity import Source, alike_pairs
from judge.similarity.matching import rank_pairs
from tests.support.programs_alike import LEXERS, program


def python(texts):
    return [Source(text, "python") for text in texts]


@pytest.mark.parametrize("lexer", LEXERS)
def test_renaming_comments_and_reordered_functions_hide_nothing(lexer):
    texts = [*(program(seed, lexer) for seed in range(8)), program(3, lexer, disguised=True)]
    first, *others = rank_pairs([Source(text, lexer) for text in texts], [])
    assert (first.indexes, first.similarity) == ((3, 8), 1)
    assert all(pair.similarity < 0.4 for pair in others)


def test_starter_code_counts_for_nothing_and_is_not_marked():
    starter = program("starter", functions=8)
    sources = python(starter + program(seed, functions=1) for seed in (1, 2, 1))
    assert len(rank_pairs(sources, [])) == 3
    [pair] = rank_pairs(sources, python([starter]))
    assert pair.indexes == (0, 2)
    header = starter.count("\n") + 1  # which is like those of the starter's functions
    assert pair.lines[0] == list(range(header + 1, header + 7))


def test_what_nearly_everyone_writes_counts_for_little():
    usual = program("usual", functions=2)
    first, *others = rank_pairs(python(usual + program(seed, functions=2) for seed in [*range(12), 0]), [])
    assert (first.indexes, first.similarity) == ((0, 12), 1)
    assert all(pair.similarity < 0.3 for pair in others)
    assert rank_pairs(python(["a, b = map(int, input().split())\nprint(a + b)\n"] * 12), []) == []


def test_a_long_program_that_everyone_copied_is_reported():
    pairs = rank_pairs(python([program(1)] * 12), [])
    assert {index for pair in pairs if pair.similarity == 1 for index in pair.indexes} == set(range(12))


def test_odd_sources_do_not_keep_the_others_from_being_compared():
    odd = [*python(["", "\0\ud800 '''", "x = 1\n" * 40_000]), Source("a " * 130_000, "java")]
    first, *_ = alike_pairs([*odd, *python([program(1), program(1, disguised=True)])])
    assert first.indexes == (4, 5)
    assert alike_pairs([]) == rank_pairs(python(["", ""]), []) == []
