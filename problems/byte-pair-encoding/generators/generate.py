from emberkit import Cases, Word, lines


def case(rng, n, m, q, alphabet, longest, most=5):
    word, words = Word(alphabet, 2, longest), {}
    while len(words) < n:
        words[word.draw(rng)] = rng.randint(1, most)
    return lines([n, m, q], *words.items(), *word.array(rng, q))


def varied(rng):
    """Few letters make runs, ties and tokens that are parts of others common."""
    alphabet, longest = rng.choice(("a", "ab", "ab", "abc", "abc")), rng.randint(3, 8)
    words = {word: rng.randint(1, 3) for word in Word(alphabet, 1, longest).array(rng, rng.randint(1, 4))}
    queries = Word(alphabet + rng.choice(("", "", "z")), 1, 8).array(rng, rng.randint(1, 3))
    return lines([len(words), rng.randint(0, 9), len(queries)], *words.items(), *queries)


with Cases() as cases:
    cases.hidden("no-pairs", "2 3 1\na 4\nb 2\nab\n")
    cases.hidden("no-rounds", case, 2, 0, 2, "abc", 4)
    cases.hidden("one-letter", case, 3, 3, 4, "a", 12)
    cases.hidden("runs-out", case, 3, 40, 3, "abc", 5)
    cases.hidden("prefix-tie", "3 3 2\nabc 2\naz 2\nab 5\nabcaz\nq\n")
    cases.hidden("rule-order", "2 2 3\nyz 9\nxy 4\nxyz\nxyxyz\nwxy\n")
    cases.hidden("token-boundary", "3 2 2\nab 9\nbc 5\nabc 1\nabc\nbcabc\n")
    cases.hidden("ties", case, 8, 12, 4, "abcdef", 5, most=1)
    cases.hidden("two-letters", case, 10, 10, 8, "ab", 12)
    cases.hidden("random", case, 15, 20, 10, "aeinst", 8, most=20)
    cases.hidden("alphabet", case, 30, 30, 10, "abcdefghijklmnopqrstuvwxyz", 10, most=1000)
    cases.hidden("large", case, 50, 40, 20, "abcd", 12, most=1000)
    cases.pool(1, "3 2 1\nab 3\nabc 1\nad 1\nabc\n")
    cases.pool(1, "2 2 1\nbc 3\nab 2\nabc\n")
    cases.pool(8, case, 2, 2, 1, "ab", 5)
    cases.pool(8, case, 3, 3, 2, "abc", 4, most=2)
    cases.pool(6, case, 1, 4, 1, "ab", 4)
    for alphabet in ("ab", "abc", "abcd"):
        cases.hidden("many-rounds", case, 6, 25, 12, alphabet, 9, most=2)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(24, varied)
