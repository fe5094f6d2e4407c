from string import ascii_lowercase

from emberkit import Input, Int, Word

WORD = Word(ascii_lowercase, 1, 12)

with Input() as read:
    n, _, q = read.values(n=Int(1, 50), m=Int(0, 40), q=Int(1, 20))
    seen = set()
    for _ in range(n):
        word, _ = read.values(word=WORD, frequency=Int(1, 1000))
        read.require(word not in seen, "the training words must all differ", "训练单词不能重复")
        seen.add(word)
    for _ in range(q):
        read.value(word=WORD)
