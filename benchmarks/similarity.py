"""How long the similarity report takes for one problem's sources, beside only reading their tokens."""

from pygments.lexers import get_lexer_by_name

from benchmarks.common import ms, row, seconds
from judge.similarity import Source, alike_pairs
from tests.support.programs_alike import LEXERS, program

_SOURCES = 500


def run():
    row(f"{_SOURCES} sources", "Pygments alone", "report", "ratio")
    for lexer in LEXERS:
        texts = [program(seed, lexer, functions=8) for seed in range(_SOURCES - 1)]
        _compare(lexer, lexer, [*texts, program(0, lexer, disguised=True, functions=8)])
    _compare("python, all the same", "python", [program(0, functions=8)] * _SOURCES)


def _compare(label, lexer, texts):
    pairs = []
    lexing = seconds(lambda: [list(get_lexer_by_name(lexer).get_tokens(text)) for text in texts])
    report = seconds(lambda: pairs.extend(alike_pairs([Source(text, lexer) for text in texts])))
    assert pairs[0].similarity == 1
    row(f"{label}, {len(texts[0]):,} bytes each", ms(lexing), ms(report), f"{report / lexing:.1f}x")
