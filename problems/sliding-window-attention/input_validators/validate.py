from emberkit import Input, Int, Real

with Input() as read:
    n, d, _, g = read.values(n=Int(1, 64), d=Int(1, 8), w=Int(1, 64), g=Int(0, 64))
    read.require(g <= n, "g must be at most n", "g 不能超过 n")
    for name in "QKV":
        read.matrix(name, Real(-100, 100, 2), n, d)
