from emberkit import Cases, Int, OneOf, lines


def case(rng, n, widths, count, error, falls=True, share=None):
    """The budget lies `share` of the way from the smallest plan's memory to the largest's."""
    layers = []
    for _ in range(n):
        errors = error.array(rng, len(widths))
        layers.append([count.draw(rng), *(sorted(errors, reverse=True) if falls else errors)])
    low, high = (sum((layer[0] * widths[j] + 7) // 8 for layer in layers) for j in (0, -1))
    budget = low + round((high - low) * (rng.uniform(0.1, 0.8) if share is None else share))
    return lines([n, len(widths), min(max(budget, 1), 4000)], widths, *layers)


def varied(rng):
    widths = sorted(rng.sample((1, 2, 3, 4, 8, 16), rng.randint(1, 4)))
    count, error = rng.choice((Int(1, 3), Int(1, 12))), rng.choice((Int(0, 1), Int(0, 3), Int(0, 99)))
    return case(rng, rng.randint(1, 6), widths, count, error, rng.random() < 0.6, rng.uniform(-0.2, 1.2))


def equal_layers(rng, n):
    layer = [rng.randint(2, 9) * 2, rng.randint(50, 99), rng.randint(1, 49)]
    return lines([n, 2, layer[0] // 2 * (n + rng.randint(1, n - 1))], [4, 8], *[layer] * n)


def equal_errors(rng, n):
    """Every layer gains as much from the greater width, so memory decides."""
    counts, errors = Int(5, 9).array(rng, n), [rng.randint(50, 99), rng.randint(1, 49)]
    return lines([n, 2, sum(counts) * 3 // 2], [8, 16], *([count, *errors] for count in counts))


with Cases() as cases:
    cases.hidden("single", "1 1 1\n8\n1 0\n")
    cases.hidden("one-short", "3 2 11\n4 8\n7 9 1\n7 8 2\n7 6 3\n")
    cases.hidden("none-fits", case, 4, [2, 4, 8], Int(30, 60), Int(1, 99), share=-0.1)
    cases.hidden("just-fits", case, 5, [3, 4, 8], Int(9, 40), Int(1, 999), share=0)
    cases.hidden("all-fit", case, 5, [2, 4, 16], Int(1, 40), Int(1, 999), falls=False, share=1.5)
    cases.hidden("no-error", case, 6, [2, 4, 8], Int(1, 9), OneOf(0))
    cases.hidden("same-size", "3 3 9\n2 3 4\n1 7 5 5\n2 4 4 4\n1 9 8 3\n")
    cases.hidden("memory-before-order", "2 2 11\n4 8\n4 9 2\n8 9 2\n")
    for n in (4, 9):
        cases.hidden("equal-layers", equal_layers, n)
    for n in (6, 10, 16):
        cases.hidden("random", case, n, [2, 3, 4, 8], Int(1, 60), Int(0, 9999))
    cases.hidden("many-ties", case, 30, [2, 4, 8], Int(1, 9), Int(0, 3))
    cases.hidden("large-errors", case, 40, [3, 5], Int(1, 30), Int(900_000, 10**6))
    cases.hidden("largest", case, 40, [2, 4, 8, 16], Int(60, 200), Int(0, 10**6), share=0.5)
    for _ in range(8):
        cases.hidden("varied", varied)
    for n in (5, 8, 12):
        cases.hidden("equal-errors", equal_errors, n)
    cases.pool(1, "2 2 13\n4 8\n6 57 21\n10 57 21\n")
    cases.pool(1, "1 2 9\n2 4\n1 35 35\n")
    cases.pool(1, "2 1 20\n3\n31 45\n29 72\n")
    cases.pool(2, equal_layers, 3)
    for n in (2, 3, 4):
        cases.pool(4, case, n, [3, 4, 8], Int(21, 199), Int(11, 999))
    cases.pool(20, varied)
