from emberkit import Cases, Real, arguments

USUAL = Real(-1.5, 1.5, 1)


def state_of(rng, width, value):
    state = {}
    for name in ("q", "k", "v", "out"):
        state[f"{name}_proj.weight"] = value.array(rng, width, width)
        state[f"{name}_proj.bias"] = value.array(rng, width)
    return state


def case(rng, rows, heads, d, causal, value=USUAL):
    """Each row is a sequence, with x for a token and . for padding. With no padding at all, it is None."""
    width, sequences = heads * d, rows.split()
    padding = [[each == "." for each in row] for row in sequences] if "." in rows else None
    x, grad = value.array(rng, 2, len(sequences), len(sequences[0]), width)
    return arguments(heads, state_of(rng, width, value), x, padding, causal, grad)


def varied(rng):
    tokens = rng.randint(1, 3)
    rows = " ".join("x" + "".join(rng.choices("xx.", k=tokens - 1)) for _ in range(rng.randint(1, 2)))
    heads, d = rng.choice(((1, 1), (1, 2), (2, 1)))
    return case(rng, rows, heads, d, rng.random() < 0.5, Real(-1, 1, rng.randint(0, 1)))


def extreme(rng, sign, padding, causal):
    """Every score is beyond 10,000, on the side of the sign."""
    state = state_of(rng, 2, USUAL)
    state["q_proj.weight"] = Real(8, 10, 0).array(rng, 2, 2)
    state["k_proj.weight"] = [[sign * 10, sign * 9]] * 2
    return arguments(1, state, Real(8, 10, 1).array(rng, 1, 2, 2), padding, causal, USUAL.array(rng, 1, 2, 2))


with Cases() as cases:
    cases.hidden("single", case, "x", 1, 1, False)
    cases.hidden("one-token", case, "x x", 2, 1, True)
    cases.hidden("one-head", case, "xxx", 1, 2, False)
    cases.hidden("two-heads", case, "xxx", 2, 2, False)
    cases.hidden("causal", case, "xxx", 3, 1, True)
    cases.hidden("padded", case, "xxx x..", 1, 2, False)
    cases.hidden("equal-sizes", case, "xx x.", 2, 2, False)
    cases.hidden("both-masks", case, "xxx. xx..", 2, 1, True)
    cases.hidden("gaps", case, "x.x xx.", 1, 3, True)
    cases.hidden("very-high", extreme, 1, [[False, False]], False)
    cases.hidden("very-low", extreme, -1, None, True)
    cases.hidden("very-low-padded", extreme, -1, [[False, True]], False)
    cases.hidden("largest", case, "xxxxxx xxxx..", 2, 4, True, Real(-1, 1, 4))
    for _ in range(4):
        cases.hidden("varied", varied)
    for causal in (False, True):
        cases.pool(1, case, "xx", 1, 2, causal)
        cases.pool(1, case, "xx", 2, 1, causal)
        cases.pool(1, case, "xx.", 1, 1, causal)
        cases.pool(1, case, "xx x.", 2, 1, causal)
    cases.pool(1, case, "xx", 2, 2, False)
    cases.pool(1, extreme, -1, None, True)
    cases.pool(1, extreme, -1, [[False, True]], False)
    cases.pool(3, varied)
