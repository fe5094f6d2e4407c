from emberkit import Cases, lines


def case(rng, n, size, tokens, overhead, span, top, longest):
    requests = [[rng.randint(0, span), rng.randint(0, top), rng.randint(1, longest)] for _ in range(n)]
    return lines([n, size, tokens, overhead], *requests)


def varied(rng):
    """Few values make ties, full batches and arrivals at a batch's end common."""
    longest = rng.choice((2, 4, 9))
    sizes = rng.randint(1, 9), rng.randint(1, 4), rng.randint(longest, 3 * longest), rng.randint(0, 2)
    return case(rng, *sizes, rng.choice((1, 6, 20)), rng.choice((0, 1, 3)), longest)


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 50, 3, 99, 9, 50)
    cases.hidden("all-at-once", case, 9, 3, 20, 2, 0, 2, 9)
    cases.hidden("one-at-a-time", case, 8, 1, 30, 1, 12, 1, 30)
    cases.hidden("arrives-at-the-end", "4 2 40 3\n0 1 7\n4 1 5\n10 12 9\n10 9 6\n")
    cases.hidden("exactly-full", "4 4 18 1\n2 5 6\n2 5 3\n2 5 4\n2 5 1\n")
    cases.hidden("misfit", "4 4 15 2\n0 9 3\n0 8 11\n0 7 2\n0 6 4\n")
    cases.hidden("arrives-meanwhile", "3 2 60 5\n1 0 30\n8 0 12\n90 0 7\n")
    cases.hidden("long-gaps", case, 12, 4, 4096, 20, 10**9, 99, 2048)
    for n, size, span in ((15, 3, 150), (40, 4, 500), (80, 8, 300)):
        cases.hidden("random", case, n, size, 120, 4, span, 12, 50)
    cases.hidden("late-finish", case, 220, 2, 10**7, 10**7, 10**9, 99, 10**7)
    cases.hidden("wide-batches", case, 200, 64, 600, 7, 30, 3, 9)
    cases.hidden("largest", case, 2000, 3, 14, 0, 999, 9, 9)
    for _ in range(10):
        cases.hidden("varied", varied)
    cases.pool(1, "3 2 400 13\n0 1 127\n35 1 56\n140 4 93\n")
    cases.pool(1, "2 2 246 15\n17 2 123\n17 1 61\n")
    for n, span in ((2, 200), (3, 0), (3, 150), (4, 100), (5, 300)):
        cases.pool(3, case, n, 3, 300, 17, span, 1, 190)
    cases.pool(24, varied)
