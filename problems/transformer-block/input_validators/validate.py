from emberkit import Input, Int, Real

VALUE, SIZE = Real(-10, 10, 4), Int(1, 8)

with Input() as read:
    heads, hidden, eps, state, x, grad = read.arguments("heads", "hidden", "eps", "state", "x", "grad")
    batch, tokens, width = read.check("x", x, VALUE, Int(1, 4), SIZE, SIZE)
    read.check("grad", grad, VALUE, batch, tokens, width)
    read.check("heads", heads, Int(1, width))
    read.require(width % heads == 0, "heads must divide D", "D 必须是 heads 的倍数")
    read.check("hidden", hidden, Int(1, 16))
    read.check("eps", eps, Real(0.000001, 1, 6))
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
    read.fields("state", state, *shapes)
    for name, shape in shapes.items():
        read.check(name, state[name], VALUE, *shape)
