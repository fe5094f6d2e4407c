from emberkit import Cases, Int, OneOf, lines


def least_peak(sizes):
    # least[i] is the least peak of the layers from i on, beyond what the earlier kept ones take.
    n = len(sizes)
    least = [0] * (n + 1)
    for i in reversed(range(n)):
        least[i] = min(max(sum(sizes[i:j]), sizes[j] + least[j + 1]) for j in range(i, n))
    return least[0]


def case(rng, n, size, time, share=None, offset=0):
    """The budget lies `share` of the way from the least peak to that of keeping everything."""
    sizes = size.array(rng, n)
    low, share = least_peak(sizes), rng.uniform(0, 0.5) if share is None else share
    budget = low + round((sum(sizes) - low) * share) + offset
    return lines([n, min(max(budget, 1), 1000)], sizes, time.array(rng, n))


def varied(rng):
    size = rng.choice((Int(1, 2), Int(1, 5), OneOf(1, 1, 2, 9), Int(1, 40)))
    time = rng.choice((Int(1, 2), Int(1, 3), Int(1, 99)))
    return case(rng, rng.randint(1, 10), size, time, rng.random() ** 2, rng.randint(-1, 1))


with Cases() as cases:
    cases.hidden("single", "1 5\n5\n3\n")
    cases.hidden("single-too-large", "1 4\n5\n3\n")
    cases.hidden("all-kept", case, 6, Int(1, 50), Int(1, 99), share=1)
    cases.hidden("room-to-spare", case, 5, Int(1, 50), Int(1, 99), share=1, offset=17)
    cases.hidden("one-short", case, 7, Int(2, 30), Int(1, 99), share=0, offset=-1)
    cases.hidden("equal-layers", case, 10, OneOf(3), OneOf(7), share=0.3)
    cases.hidden("cheap-last-layers", lines([6, 22], [4, 6, 3, 5, 7, 6], [50, 40, 60, 30, 2, 1]))
    cases.hidden("peak-in-a-run", lines([5, 30], [14, 15, 3, 9, 8], [2, 3, 50, 60, 70]))
    for n in (6, 9, 15):
        cases.hidden("just-fits", case, n, Int(1, 40), Int(1, 999), share=0)
    for n in (8, 12, 20):
        cases.hidden("random", case, n, Int(1, 60), Int(1, 999), share=0.2)
    for n in (9, 14, 30):
        cases.hidden("many-ties", case, n, Int(1, 4), Int(1, 2))
    cases.hidden("long-runs", case, 50, Int(1, 12), Int(1, 10**6), share=0.05)
    cases.hidden("largest", case, 50, Int(30, 100), Int(1, 10**6), share=1)
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(2, case, 4, Int(11, 60), Int(11, 99), share=0, offset=-1)
    for n in (3, 4, 5, 6, 7):
        cases.pool(4, case, n, Int(11, 99), Int(101, 999))
    cases.pool(4, case, 6, Int(1, 4), OneOf(13, 26))
    cases.pool(16, varied)
