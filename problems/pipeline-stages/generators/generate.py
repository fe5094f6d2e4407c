from emberkit import Cases, Int, OneOf, lines


def written(costs, k, sep=", "):
    return lines(f"[{sep.join(map(str, costs))}]", k)


def case(rng, n, k, limit, sep=", "):
    return written(Int(1, limit).array(rng, n), k, sep)


def varied(rng):
    n, cost = rng.randint(1, 9), rng.choice((Int(1, 2), Int(1, 5), Int(1, 99), OneOf(1, 1, 2, 3, 20)))
    return written(cost.array(rng, n), rng.randint(1, n + 1), rng.choice((", ", ",")))


with Cases() as cases:
    cases.hidden("single", case, 1, 1, 99)
    cases.hidden("one-stage", case, 6, 1, 99)
    cases.hidden("a-layer-each", case, 5, 5, 99, ",")
    cases.hidden("too-many-stages", case, 3, 4, 99)
    cases.hidden("equal-layers", written([7] * 10, 4))
    cases.hidden("one-slow-layer", written([2, 3, 1, 4, 90, 1, 2, 2], 6))
    for n, k, limit, sep in ((8, 3, 9, ", "), (15, 6, 20, ","), (32, 8, 5, ", "), (60, 40, 1000, ",")):
        cases.hidden("random", case, n, k, limit, sep)
    cases.hidden("largest-sum", written([10**6] * 200, 1))
    cases.hidden("many-layers", case, 200, 16, 10**6)
    cases.hidden("many-stages", case, 200, 60, 10**6, ",")
    cases.pool(2, case, 2, 3, 9)
    cases.pool(2, case, 3, 2, 9, ",")
    for n, k in ((3, 2), (4, 3), (5, 4), (6, 3)):
        cases.pool(5, case, n, k, 9)
    cases.hidden("mixed-commas", "[3,1, 4,1, 5, 9,2]\n3\n")
    cases.hidden("most-stages", case, 200, 200, 10**6)
    cases.hidden("heavy-stages", written([10**6] * 199 + [999_999], 3))
    cases.pool(1, "[1,2, 3]\n2\n")
    cases.pool(1, written([10**6] * 3, 2))
    for _ in range(8):
        cases.hidden("varied", varied)
    cases.pool(20, varied)
