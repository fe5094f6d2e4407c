from emberkit import Input, Int, OneOf, Real

VALUE, SIZE, FLAG = Real(-10, 10, 4), Int(1, 8), OneOf(False, True)

with Input() as read:
    heads, state, x, padding, causal, grad = read.arguments(
        "heads", "state", "x", "padding", "causal", "grad"
    )
    batch, tokens, width = read.check("x", x, VALUE, Int(1, 4), SIZE, SIZE)
    read.check("grad", grad, VALUE, batch, tokens, width)
    read.check("heads", heads, Int(1, width))
    read.require(width % heads == 0, "heads must divide D", "D 必须是 heads 的倍数")
    read.check("causal", causal, FLAG)
    if padding is not None:
        read.check("padding", padding, FLAG, batch, tokens)
        read.require(
            not any(row[0] for row in padding),
            "the first token of a sequence must not be padding",
            "每个序列的第一个 token 不能是填充",
        )
    shapes = {
        f"{layer}_proj.{part}": shape
        for layer in ("q", "k", "v", "out")
        for part, shape in (("weight", (width, width)), ("bias", (width,)))
    }
    read.fields("state", state, *shapes)
    for name, shape in shapes.items():
        read.check(name, state[name], VALUE, *shape)
