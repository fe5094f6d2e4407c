from emberkit import Cases, lines


def case(rng, n, percent, target, span, most, longest):
    bursts = [[rng.randint(0, span), rng.randint(1, most), rng.randint(1, longest)] for _ in range(n)]
    return lines([n, percent, target], *bursts) if sum(burst[1] for burst in bursts) <= 20000 else None


def varied(rng):
    """Few values make equal arrivals, and latencies of exactly the target, common."""
    longest, percent = rng.choice((2, 4, 9)), rng.choice((50, 75, 90, 100, rng.randint(1, 100)))
    target = rng.randint(longest // 2 + 1, 2 * longest)
    return case(rng, rng.randint(1, 6), percent, target, rng.choice((1, 4, 15)), rng.randint(1, 4), longest)


with Cases() as cases:
    cases.hidden("single", "1 1 8\n0 1 8\n")
    cases.hidden("impossible", "2 51 10\n0 2 11\n5 2 3\n")
    cases.hidden("a-device-each", "1 100 13\n4 9 7\n")
    cases.hidden("one-is-enough", case, 6, 100, 10**12, 50, 5, 99)
    cases.hidden("some-may-be-late", "3 80 12\n0 2 40\n1 5 6\n3 3 4\n")
    cases.hidden("equal-arrivals", "3 50 14\n5 3 9\n5 1 12\n5 2 2\n")
    cases.hidden("whole-rank", "1 28 500\n0 25 3\n")
    cases.hidden("whole-rank", "1 7 15\n2 100 2\n")
    cases.hidden("just-above-a-rank", "1 1 100\n0 101 6\n")
    cases.hidden("long-gaps", case, 10, 90, 3000, 10**9, 20, 999)
    cases.hidden("long-queue", "2 99 1000000000000\n1000000000 300 10000000\n7 500 9999999\n")
    for n, percent, span in ((8, 50, 60), (15, 90, 200), (30, 95, 20), (60, 99, 900), (40, 100, 300)):
        cases.hidden("random", case, n, percent, 130, span, 8, 99)
    cases.hidden("many-devices", case, 200, 99, 1100, 600, 190, 1000)
    cases.hidden("largest", "2 100 10000000\n0 12000 10000000\n5000 8000 9999000\n")
    for _ in range(12):
        cases.hidden("varied", varied)
    cases.pool(1, "1 56 900\n0 25 13\n")
    cases.pool(1, "1 14 900\n0 50 11\n")
    cases.pool(1, "2 50 400\n10 1 237\n10 1 118\n")
    for n, percent, span in ((1, 60, 50), (2, 100, 90), (2, 70, 0), (3, 50, 400), (4, 90, 200)):
        cases.pool(3, case, n, percent, 300, span, 3, 250)
    cases.pool(24, varied)
