from emberkit import Cases, Int, Word, lines


def case(rng, alphabet, n, longest, q, length, score=None, unknown=None):
    """Texts are made of pieces and stray letters. With no `score`, all cuts of a text have the same sum."""
    pieces = list(dict.fromkeys(Word(alphabet, 1, longest).array(rng, n)))
    letter = -rng.randint(2, 19)
    rows = [[piece, score.draw(rng) if score else letter * len(piece)] for piece in pieces]
    parts = [*pieces, *pieces, *alphabet]
    texts = ["".join(rng.choices(parts, k=length))[:length] for _ in range(q)]
    return lines([len(rows), q, (unknown or score).draw(rng) if score else letter], *rows, *texts)


def varied(rng):
    alphabet, score = (
        rng.choice(("a", "ab", "abc")),
        rng.choice((None, Int(-2, -1), Int(-6, -1), Int(-99, -1))),
    )
    return case(
        rng, alphabet, rng.randint(1, 8), rng.randint(2, 4), rng.randint(1, 3), rng.randint(1, 10), score
    )


with Cases() as cases:
    cases.hidden("single", "1 1 -9\nz -1\nz\n")
    cases.hidden("all-unknown", "1 2 -7\nxyz -2\nabba\nxy\n")
    cases.hidden("piece-below-unknown", "2 1 -3\na -50\nbc -40\nabca\n")
    cases.hidden("longest-piece", "3 2 -90\nlanguage -11\nlang -8\nuage -7\nlanguages\nslanguage\n")
    cases.hidden("fewest-before-longest", "5 1 -99\nab -2\nc -1\nd -1\na -1\nbcd -3\nabcd\n")
    cases.hidden("tie-from-the-front", "6 1 -99\nab -2\nc -1\ndef -3\na -1\nbcd -3\nef -2\nabcdef\n")
    cases.hidden("piece-named-unk", "2 1 -8\nunk -3\nk -2\nunkunuk\n")
    for n, length in ((6, 9), (12, 14), (25, 40)):
        cases.hidden("all-tie", case, "abc", n, 4, 5, length)
    for n, length in ((8, 8), (20, 20), (50, 60)):
        cases.hidden("random", case, "aest", n, 4, 4, length, Int(-999, -100), Int(-1500, -300))
    cases.hidden("long-pieces", case, "ab", 40, 8, 3, 50, Int(-99, -10))
    cases.hidden("lowest-scores", "1 1 -1000000\na -999999\n" + "aab" * 100 + "\n")
    cases.hidden("largest", case, "abcd", 300, 8, 10, 300, Int(-(10**6), -1))
    cases.hidden("unknown-beats-a-match", "3 2 -30\nre -25\nead -9\nd -40\nread\nreread\n")
    for n in (8, 15):
        cases.hidden("cheap-unknown", case, "abcde", n, 3, 4, 12, Int(-99, -20), Int(-30, -5))
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, "5 1 -70\nto -24\np -12\ns -12\nt -12\nops -36\ntops\n")
    cases.pool(1, "6 1 -70\nst -24\nr -12\neam -36\ns -12\ntre -36\nam -24\nstream\n")
    for n, length in ((2, 3), (4, 4), (5, 6), (7, 7)):
        cases.pool(4, case, "abc", n, 3, 1, length, Int(-299, -101))
    cases.pool(4, case, "ab", 5, 3, 1, 7)
    cases.pool(1, "1 1 -45\nlearning -17\nlearning\n")
    cases.pool(14, varied)
