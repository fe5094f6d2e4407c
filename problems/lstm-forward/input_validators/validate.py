from emberkit import Input, Int, Real

VALUE = Real(-3, 3, 2)

with Input() as read:
    steps, d, m = read.values(T=Int(1, 30), d=Int(1, 6), m=Int(1, 6))
    read.matrix("W", VALUE, 4 * m, d)
    read.matrix("U", VALUE, 4 * m, m)
    read.row("b", VALUE, 4 * m)
    read.row("h0", VALUE, m)
    read.row("c0", VALUE, m)
    read.matrix("x", VALUE, steps, d)
