import json

from emberkit import Cases, Int, OneOf, lines

TIDY, TIGHT = ([" "], [", "]), ([" "], [","])
MIXED = [" ", " ", "  ", "   "], [",", ", "]


def case(rng, reward, fewest, most, spacing=MIXED):
    spaces, commas = spacing

    def row(least=0):
        return reward.array(rng, rng.randint(max(fewest, least), most))

    def joined(values, gaps):
        return "".join((rng.choice(gaps) if i else "") + str(value) for i, value in enumerate(values))

    def written(value):
        comma = rng.choice(commas)
        return json.dumps(value, separators=(comma, comma.replace(",", ":")))

    def rows():
        return [row() for _ in range(rng.randint(fewest, most))]

    report = [("step", rng.randint(0, 1000)), ("rewards", row())]
    rng.shuffle(report)
    rest = [joined(each, spaces) for each in rows()]
    return lines(
        joined(row(1), spaces), joined(row(1), commas), written(rows()), written(dict(report)), *rest
    )


def varied(rng):
    reward = rng.choice((OneOf(0, 5), Int(-2, 2), Int(-99, 99), Int(-1000, 1000)))
    return case(rng, reward, 0, rng.randint(1, 4))


with Cases() as cases:
    cases.hidden("single", case, Int(1, 9), 1, 1)
    cases.hidden("empty-lists", '5\n6\n[]\n{"step": 0, "rewards": []}\n')
    cases.hidden("empty-inner-lists", '2 7 8\n1,2\n[[], []]\n{"rewards": [4], "step": 3}\n9\n')
    cases.hidden("blank-lines", '1 4\n2, 3\n[[5], [6, 7]]\n{"step": 1, "rewards": [8]}\n\n11\n\n\n12 13\n')
    cases.hidden("zeros", case, OneOf(0), 1, 3)
    cases.hidden("negative", case, Int(-1000, -1), 1, 4)
    cases.hidden("tidy", case, Int(1, 999), 2, 4, TIDY)
    cases.hidden("tight", case, Int(-999, 999), 2, 4, TIGHT)
    cases.hidden("largest", case, Int(-1000, 1000), 50, 50)
    for _ in range(9):
        cases.hidden("varied", varied)
    cases.pool(1, '41\n52\n[[63]]\n{"step": 9, "rewards": [74]}\n85\n\n96\n')
    cases.pool(3, case, Int(11, 99), 2, 3, TIDY)
    cases.pool(3, case, Int(-999, 999), 2, 3, TIGHT)
    cases.pool(6, case, Int(-999, 999), 1, 3)
    cases.pool(12, varied)
