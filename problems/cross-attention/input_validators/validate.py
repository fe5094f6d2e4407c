from emberkit import Input, Int, Real

VALUE, SIZE = Real(-10, 10, 4), Int(1, 8)

with Input() as read:
    wq, wk, wv, x, memory, length, grad = read.arguments("wq", "wk", "wv", "x", "memory", "length", "grad")
    width, d = read.check("wq", wq, VALUE, SIZE, SIZE)
    other, _ = read.check("wk", wk, VALUE, SIZE, d)
    _, c = read.check("wv", wv, VALUE, other, SIZE)
    queries, _ = read.check("x", x, VALUE, SIZE, width)
    keys, _ = read.check("memory", memory, VALUE, SIZE, other)
    read.check("length", length, Int(1, keys))
    read.check("grad", grad, VALUE, queries, c)
