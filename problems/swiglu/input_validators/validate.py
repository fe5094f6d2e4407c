from emberkit import Input, Int, Real

VALUE, SIZE = Real(-10, 10, 4), Int(1, 8)

with Input() as read:
    multiple, state, x, grad = read.arguments("multiple", "state", "x", "grad")
    read.check("multiple", multiple, SIZE)
    read.check("x", x, None, SIZE, SIZE)
    leading = [SIZE, SIZE] if isinstance(x[0][0], list) else [SIZE]
    *rows, width = read.check("x", x, Real(-100, 100, 4), *leading, Int(1, 6))
    read.check("grad", grad, VALUE, *rows, width)
    size = 8 * width // 3
    size += -size % multiple
    shapes = {
        "gate_proj.weight": (size, width),
        "up_proj.weight": (size, width),
        "down_proj.weight": (width, size),
    }
    read.fields("state", state, *shapes)
    for name, shape in shapes.items():
        read.check(name, state[name], VALUE, *shape)
