from emberkit import Input, Int, Real, Text

VALUE = Real(-20, 20, 2)

with Input() as read:
    sizes = {"n": Int(1, 16), "d": Int(1, 8), "h": Int(1, 8), "c": Int(2, 6), "λ": Real(0, 1, 2)}
    n, d, h, c, _ = read.values(**sizes)
    x = read.matrix("X", VALUE, n, d)
    read.row(Text("the classes", "类别"), Int(0, c - 1), n)
    w1, b1 = read.matrix("W1", VALUE, d, h), read.row("b1", VALUE, h)
    z = [b1[j] + sum(row[t] * w1[t][j] for t in range(d)) for row in x for j in range(h)]
    whole = all(value.is_integer() for row in [*x, *w1, b1] for value in row)
    read.require(
        whole or min(map(abs, z)) > 1e-9,
        "Z may hold a 0 only when X, W1 and b1 are all integers",
        "只有 X、W1、b1 全是整数时，Z 中才能出现 0",
    )
    read.matrix("W2", VALUE, h, c)
    read.row("b2", VALUE, c)
