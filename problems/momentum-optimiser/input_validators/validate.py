from emberkit import Input, Int, OneOf, Real

VALUE, SHARE, FLAG = Real(-10, 10, 4), Real(0, 1, 4), OneOf(True, False)

with Input() as read:
    params, grads, used, rates, options, restart = read.arguments(
        "params", "grads", "used", "rates", "options", "restart"
    )
    k, n = read.check("params", params, VALUE, Int(1, 4), Int(1, 6))
    steps, _, _ = read.check("grads", grads, VALUE, Int(1, 12), k, n)
    read.check("used", used, FLAG, steps, k)
    read.check("rates", rates, SHARE, steps)
    names = "momentum", "dampening", "weight_decay", "nesterov"
    momentum, dampening, _, nesterov = read.fields("options", options, *names)
    for name in names:
        read.check(name, options[name], FLAG if name == "nesterov" else SHARE)
    read.require(momentum or not dampening, "dampening needs momentum", "momentum 为 0 时 dampening 必须为 0")
    read.require(
        not nesterov or (momentum and not dampening),
        "nesterov needs momentum, and no dampening",
        "nesterov 为真时，momentum 必须大于 0，且 dampening 必须为 0",
    )
    read.check("restart", restart, Int(0, steps - 1) | OneOf(None))
