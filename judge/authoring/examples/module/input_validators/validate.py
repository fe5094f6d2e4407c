from emberkit import Input, Int, Real

SIZE, VALUE = Int(1, 8), Real(-5, 5, 2)

with Input() as read:
    weight, x, grad = read.arguments("weight", "x", "grad")
    m, d = read.check("weight", weight, VALUE, SIZE, SIZE)
    n, _ = read.check("x", x, VALUE, SIZE, d)
    read.check("grad", grad, VALUE, n, m)
