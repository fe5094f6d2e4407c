from emberkit import Input, Int, Real

VALUE = Real(-100, 100, 8)

with Input() as read:
    param, grad, m, v, step, lr, betas, eps, weight_decay = read.arguments(
        "param", "grad", "m", "v", "step", "lr", "betas", "eps", "weight_decay"
    )
    (n,) = read.check("param", param, VALUE, Int(1, 64))
    read.check("grad", grad, VALUE, n)
    read.check("m", m, VALUE, n)
    read.check("v", v, Real(0, 100, 8), n)
    read.check("step", step, Int(1, 100000))
    read.check("lr", lr, Real(1e-8, 1, 8))
    read.check("betas", betas, Real(0, 0.9999, 8), 2)
    read.check("eps", eps, Real(1e-8, 1, 8))
    read.check("weight_decay", weight_decay, Real(0, 1, 8))
    read.require(
        step > 1 or not any(m + v), "m and v must be zeros when step is 1", "step 为 1 时 m 和 v 必须全为 0"
    )
