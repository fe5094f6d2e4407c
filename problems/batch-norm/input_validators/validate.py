from emberkit import Input, Int, OneOf, Real

VALUE, SIZE = Real(-100, 100, 4), Int(1, 8)

with Input() as read:
    x, gamma, beta, mean, var, training, momentum, eps = read.arguments(
        "x", "gamma", "beta", "running_mean", "running_var", "training", "momentum", "eps"
    )
    n, channels, length = read.check("x", x, VALUE, SIZE, SIZE, SIZE)
    for name, vector in (("gamma", gamma), ("beta", beta), ("running_mean", mean)):
        read.check(name, vector, VALUE, channels)
    read.check("running_var", var, Real(0, 100, 4), channels)
    read.check("training", training, OneOf(True, False))
    read.check("momentum", momentum, Real(0, 1, 6))
    read.check("eps", eps, Real(1e-6, 1, 6))
    read.require(not training or n * length >= 2, "training needs N * L >= 2", "训练时 N * L 至少为 2")
