from emberkit import Input, Int, Real

VALUE, SIZE, BATCHES = Real(-10, 10, 4), Int(1, 8), Int(1, 4)

with Input() as read:
    weight, bias, xs, grads = read.arguments("weight", "bias", "xs", "grads")
    m, d = read.check("weight", weight, VALUE, SIZE, SIZE)
    if bias is not None:
        read.check("bias", bias, VALUE, m)
    read.check("xs", xs, None, BATCHES, SIZE, SIZE)
    leading = [SIZE, SIZE] if isinstance(xs[0][0][0], list) else [SIZE]
    *rows, _ = read.check("xs", xs, VALUE, BATCHES, *leading, d)
    read.check("grads", grads, VALUE, *rows, m)
