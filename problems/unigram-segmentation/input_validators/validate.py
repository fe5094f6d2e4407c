from string import ascii_lowercase

from emberkit import Input, Int, Word

SCORE = Int(-(10**6), -1)

with Input() as read:
    n, q, _ = read.values(n=Int(1, 300), q=Int(1, 10), u=SCORE)
    seen = set()
    for _ in range(n):
        piece, _ = read.values(piece=Word(ascii_lowercase, 1, 8), score=SCORE)
        read.require(piece not in seen, "the pieces must all differ", "子词不能重复")
        seen.add(piece)
    for _ in range(q):
        read.value(text=Word(ascii_lowercase, 1, 300))
