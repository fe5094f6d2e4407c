import math

from emberkit import Input, Int, OneOf, Real

VALUE = Real(-10000, 10000, 4) | OneOf(math.inf, -math.inf, math.nan)

with Input() as read:
    weights, biases, tokens, steps, max_norm, loss_scale = read.arguments(
        "weights", "biases", "tokens", "steps", "max_norm", "loss_scale"
    )
    count, m, _ = read.check("weights", weights, VALUE, Int(1, 12), Int(1, 4), Int(1, 4))
    read.check("biases", biases, VALUE, count, m)
    read.check("tokens", tokens, Int(1, 4096), count)
    read.check("steps", steps, Int(1, 8))
    read.check("max_norm", max_norm, Real(0.01, 1000, 4))
    read.check("loss_scale", loss_scale, Int(1, 1024))
