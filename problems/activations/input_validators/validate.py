from emberkit import Input, Int, Real

with Input() as read:
    x, grad = read.arguments("x", "grad")
    shape = read.check("x", x, Real(-1000, 1000, 4), Int(1, 8), Int(1, 8))
    read.check("grad", grad, Real(-10, 10, 4), *shape)
