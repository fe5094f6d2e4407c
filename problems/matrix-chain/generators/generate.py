from emberkit import Cases, Int, OneOf, lines

HUGE = Int(90_000, 10**5)


def case(rng, n, size):
    return lines(n, size.array(rng, n + 1))


def varied(rng):
    return case(rng, rng.randint(1, 8), rng.choice((Int(1, 2), Int(2, 4), OneOf(3, 7), Int(2, 40))))


with Cases() as cases:
    cases.hidden("single", case, 1, Int(2, 99))
    cases.hidden("pair", case, 2, Int(2, 99))
    cases.hidden("ones", case, 5, OneOf(1))
    cases.hidden("squares", case, 11, OneOf(64))
    cases.hidden("growing", lines(6, [2, 3, 5, 8, 13, 21, 34]))
    cases.hidden("times-a-vector", lines(5, [300, 200, 512, 64, 512, 1]))
    cases.hidden("low-rank", lines(7, [2048, 4096, 8, 4096, 16, 11008, 16, 4096]))
    for n in (4, 6, 9, 14, 30):
        cases.hidden("random", case, n, Int(10, 99))
    cases.hidden("many-ties", case, 25, OneOf(2, 3, 6))
    cases.hidden("huge-sizes", case, 3, HUGE)
    for n in (24, 40):
        cases.hidden("beyond-doubles", case, n, HUGE)
    cases.hidden("largest", case, 100, Int(1000, 10**5))
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(1, case, 1, Int(2, 9))
    for n in (2, 3, 4, 5):
        cases.pool(4, case, n, Int(3, 29))
    cases.pool(2, case, 2, HUGE)
    cases.pool(3, case, 18, HUGE)
    cases.pool(16, varied)
