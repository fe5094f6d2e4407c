from emberkit import Input, Int, OneOf, Real

VALUE, SIZE = Real(-10, 10, 4), Int(1, 8)

with Input() as read:
    weight, bias, a, b, alpha, x, grad, calls = read.arguments(
        "weight", "bias", "a", "b", "alpha", "x", "grad", "calls"
    )
    m, d = read.check("weight", weight, VALUE, SIZE, SIZE)
    if bias is not None:
        read.check("bias", bias, VALUE, m)
    rank, _ = read.check("a", a, VALUE, Int(1, 4), d)
    read.check("b", b, VALUE, m, rank)
    read.check("alpha", alpha, Int(1, 32))
    read.check("x", x, None, SIZE, SIZE)
    leading = [SIZE, SIZE] if isinstance(x[0][0], list) else [SIZE]
    *rows, _ = read.check("x", x, VALUE, *leading, d)
    read.check("grad", grad, VALUE, *rows, m)
    read.check("calls", calls, OneOf("merge", "unmerge"), Int(0, 6))
