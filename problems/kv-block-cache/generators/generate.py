from emberkit import Cases, lines


def case(rng, n, size, capacity, documents, longest, first=1):
    requests = [[first + rng.randrange(documents), rng.randint(1, longest)] for _ in range(n)]
    if sum(length // size for _, length in requests) > 150000:
        return None
    return lines([n, size, capacity], *requests)


def varied(rng):
    """A small cache and few documents make hits, evictions and refusals all common."""
    size, capacity = rng.choice((1, 2, 3, 16)), rng.randint(1, 6)
    longest = size * rng.randint(capacity // 2 + 1, capacity + 2)
    return case(rng, rng.randint(2, 10), size, capacity, rng.randint(1, 3), longest)


with Cases() as cases:
    cases.hidden("single", case, 1, 16, 8, 5, 120)
    cases.hidden("no-full-block", case, 5, 256, 1, 2, 255)
    cases.hidden("one-slot", case, 12, 4, 1, 2, 9)
    cases.hidden("one-document", case, 10, 8, 9, 1, 90)
    cases.hidden("exactly-full", "4 5 3\n1 19\n2 15\n2 20\n2 16\n")
    cases.hidden("refused-marks-nothing", "6 2 4\n1 4\n2 4\n1 10\n3 4\n2 5\n1 5\n")
    cases.hidden("own-blocks-oldest", "5 3 5\n4 7\n5 9\n4 13\n5 10\n4 14\n")
    cases.hidden("short-request", "6 2 6\n1 8\n2 4\n1 2\n3 4\n2 4\n1 8\n")
    cases.hidden("longest", "4 256 4000\n8 1000000\n3 999999\n8 1000000\n3 500000\n")
    cases.hidden("large-numbers", case, 20, 16, 20, 4, 200, first=10**9 - 3)
    for n, capacity, documents in ((25, 12, 3), (60, 30, 6), (150, 90, 25)):
        cases.hidden("random", case, n, 16, capacity, documents, 220)
    cases.hidden("many-requests", case, 1000, 4, 1500, 40, 400)
    cases.hidden("largest", case, 140, 16, 50000, 90, 32000)
    for _ in range(10):
        cases.hidden("varied", varied)
    cases.pool(1, "5 16 2\n1 21\n2 27\n1 55\n3 19\n2 29\n")
    cases.pool(1, "5 16 2\n1 23\n2 25\n1 30\n3 18\n1 27\n")
    cases.pool(1, "5 16 3\n1 37\n2 22\n1 19\n3 26\n2 29\n")
    for n, capacity in ((2, 3), (3, 3), (4, 4), (6, 5)):
        cases.pool(4, case, n, 64, capacity, 2, 270)
    cases.pool(24, varied)
