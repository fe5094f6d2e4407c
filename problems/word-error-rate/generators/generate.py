from emberkit import Cases, lines

WORDS = [
    "go",
    "to",
    "a",
    "its",
    "it's",
    "we",
    "were",
    "we're",
    "the",
    "two",
    "here",
    "hear",
    "no",
    "know",
    "i",
]


def written(rng, label, words, is_messy):
    if not is_messy:
        return " ".join([label, *words])
    gaps = [" "] * 6 + ["  ", ", ", ",", ". ", "? ", " ! ", "..."]
    forms = [str.lower] * 4 + [str.capitalize, str.upper]
    return (label + " " + "".join(rng.choice(forms)(word) + rng.choice(gaps) for word in words)).rstrip()


def case(rng, n, shortest, longest, kinds, noise, is_messy=False):
    """At each word of a reference, an edit is made with the chance `noise`."""
    words, rows, total = rng.sample(WORDS, kinds), [], 0
    for _ in range(n):
        reference, hypothesis = rng.choices(words, k=rng.randint(shortest, longest)), []
        for word in reference:
            other = rng.choice(words)
            hypothesis += (
                rng.choice(([], [other], [word, other], [other, word])) if rng.random() < noise else [word]
            )
        if noise == 1:
            hypothesis = rng.choices(words, k=rng.randint(shortest, longest))
        rows += [written(rng, "REF:", reference, is_messy), written(rng, "HYP:", hypothesis[:150], is_messy)]
        total += len(reference)
    return lines(n, *rows) if total else None


def varied(rng):
    noise, is_messy = rng.choice((0.5, 1, 1)), rng.random() < 0.3
    return case(rng, rng.randint(1, 4), 0, rng.randint(1, 7), rng.randint(2, 4), noise, is_messy)


def one_word_shared(rng, n):
    """One sentence ends in the word with which the other begins, so gaps tie with substitutions."""
    rows = []
    for _ in range(n):
        shared, *others = rng.sample(WORDS, 9)
        cut = rng.randint(1, 2)
        pair = [[*others[: rng.randint(2, 4)], shared], [shared, *others[-cut:]]]
        direction = rng.choice((1, -1))
        reference, hypothesis = (words[::direction] for words in rng.sample(pair, 2))
        rows += [["REF:", *reference], ["HYP:", *hypothesis]]
    return lines(n, *rows)


with Cases() as cases:
    cases.hidden("single", "1\nREF: yes\nHYP: no\n")
    cases.hidden("identical", case, 2, 3, 6, 9, 0)
    cases.hidden("only-form-differs", case, 3, 5, 9, 15, 0, is_messy=True)
    cases.hidden("no-words", "4\nREF: one two three\nHYP:\nREF:\nHYP:\nREF: ?!\nHYP: so\nREF: ok\nHYP: ...\n")
    cases.hidden("above-one", "1\nREF: hi\nHYP: oh I said hi there\n")
    cases.hidden("apostrophes", "2\nREF: it's what we're for\nHYP: its what were for\nREF: i'll\nHYP: i ll\n")
    cases.hidden("shifted", "2\nREF: a b c d e\nHYP: d e x y z\nREF: a b c d\nHYP: c d x y\n")
    for longest in (5, 9, 16):
        cases.hidden("many-ties", case, 10, 2, longest, 4, 1)
    for n, longest in ((1, 12), (4, 10), (6, 25)):
        cases.hidden("random", case, n, 3, longest, 15, 0.4, is_messy=True)
    cases.hidden("unrelated", case, 2, 100, 150, 6, 1)
    cases.hidden("largest", case, 10, 150, 150, 15, 0.3)
    for n in (6, 10, 10):
        cases.hidden("one-word-shared", one_word_shared, n)
    cases.hidden("contractions", "2\nREF: We're here\nHYP: were here\nREF: its owner's\nHYP: it's owners\n")
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, "1\nREF: we're in\nHYP: were in\n")
    cases.pool(1, "1\nREF: no\nHYP: oh no not that\n")
    for n in (1, 2, 3):
        cases.pool(3, case, n, 2, 7, 4, 1)
        cases.pool(3, case, n, 2, 7, 15, 0.5, is_messy=True)
    cases.pool(1, "1\nREF: we were to go\nHYP: go now\n")
    cases.pool(1, "1\nREF: go now\nHYP: we will go\n")
    cases.pool(6, one_word_shared, 2)
    cases.pool(16, varied)
