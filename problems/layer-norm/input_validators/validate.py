from emberkit import Input, Int, Real

VALUE = Real(-100, 100, 4)

with Input() as read:
    x, gamma, beta, eps = read.arguments("x", "gamma", "beta", "eps")
    n, d = read.check("x", x, VALUE, Int(1, 32), Int(1, 32))
    read.check("gamma", gamma, VALUE, d)
    read.check("beta", beta, VALUE, d)
    read.check("eps", eps, Real(1e-6, 1, 6))
