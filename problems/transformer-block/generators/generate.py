import json

from emberkit import Cases, OneOf, Real, arguments

USUAL = Real(-1.5, 1.5, 1)


def case(rng, batch, tokens, heads, d, hidden, eps=0.00001, value=USUAL, x=None):
    width = heads * d
    shapes = {
        "attn_norm.weight": (width,),
        "attn_norm.bias": (width,),
        "qkv.weight": (3 * width, width),
        "attn_out.weight": (width, width),
        "mlp_norm.weight": (width,),
        "mlp_norm.bias": (width,),
        "mlp_in.weight": (hidden, width),
        "mlp_out.weight": (width, hidden),
    }
    state = {name: value.array(rng, *shape) for name, shape in shapes.items()}
    sizes = batch, tokens, width
    return arguments(heads, hidden, eps, state, (x or value).array(rng, *sizes), value.array(rng, *sizes))


def varied(rng):
    heads, d = rng.choice(((1, 2), (2, 1), (1, 3)))
    sizes = rng.randint(1, 2), rng.randint(1, 3), heads, d, rng.randint(1, 3)
    return case(rng, *sizes, rng.choice((0.00001, 0.01, 1)), OneOf(-1, 0.5, 1, 2))


def opposed(rng, tokens):
    """Every score is below -10,000, which is too little for a mask."""
    heads, hidden, eps, state, x, grad = json.loads(case(rng, 1, tokens, 1, 2, 1, 1))
    state["attn_norm.bias"] = [10, 10]
    state["qkv.weight"][:4] = [[10, 9], [9, 10], [-10, -9], [-9, -10]]
    state["attn_out.weight"] = Real(-0.2, 0.2, 2).array(rng, 2, 2)
    return arguments(heads, hidden, eps, state, x, grad)


with Cases() as cases:
    cases.hidden("width-of-one", case, 1, 2, 1, 1, 1)
    cases.hidden("one-token", case, 1, 1, 1, 3, 2)
    cases.hidden("one-token-two-heads", case, 2, 1, 2, 1, 3, 0.1)
    cases.hidden("one-head", case, 1, 3, 1, 3, 4)
    cases.hidden("heads-of-one", case, 1, 3, 3, 1, 2)
    cases.hidden("two-heads", case, 1, 3, 2, 2, 3, 0.000001)
    cases.hidden("equal-sizes", case, 2, 2, 2, 2, 4)
    cases.hidden("large-eps", case, 2, 3, 1, 2, 2, 1)
    cases.hidden("equal-features", case, 1, 2, 1, 3, 2, 0.01, x=OneOf(2))
    cases.hidden("close-features", case, 1, 3, 1, 3, 2, 0.000001, x=Real(0.998, 1.002, 4))
    cases.hidden("large-scores", case, 1, 3, 1, 3, 2, value=Real(-10, 10, 0))
    cases.hidden("very-low-scores", opposed, 3)
    cases.hidden("largest", case, 2, 6, 2, 3, 12, value=Real(-1, 1, 4))
    for _ in range(3):
        cases.hidden("varied", varied)
    cases.pool(1, case, 1, 1, 1, 2, 1, 0.5)
    cases.pool(2, case, 1, 2, 1, 2, 2, 0.5)
    cases.pool(2, case, 1, 2, 2, 1, 2, 0.1)
    cases.pool(1, case, 1, 2, 1, 3, 2)
    cases.pool(1, case, 2, 3, 2, 1, 1)
    cases.pool(1, case, 1, 2, 2, 2, 1)
    cases.pool(1, case, 1, 2, 1, 2, 1, value=Real(-10, -8, 0) | Real(8, 10, 0))
    cases.pool(1, opposed, 2)
    cases.pool(2, varied)
