import math

from emberkit import Input, Int, OneOf, Real

VALUE, LOG = Real(-10, 10, 4), Real(-8, 0, 4)

with Input() as read:
    rewards, dones, old_values, old_logp, values, logp, options = read.arguments(
        "rewards", "dones", "old_values", "old_logp", "values", "logp", "options"
    )
    (steps,) = read.check("rewards", rewards, VALUE, Int(1, 64))
    read.check("dones", dones, OneOf(0, 1, 0.0, 1.0), steps)
    read.check("old_values", old_values, VALUE, steps + 1)
    read.check("old_logp", old_logp, LOG, steps)
    read.check("values", values, VALUE, steps)
    read.check("logp", logp, LOG, steps)
    read.fields("options", options, "gamma", "lam", "clip", "value_coef")
    for name, value in options.items():
        read.check(name, value, Real(0.01, 0.9, 4) if name == "clip" else Real(0, 1, 4))
    ratios = [math.exp(new - old) for new, old in zip(logp, old_logp, strict=True)]
    read.require(
        all(abs(abs(ratio - 1) - options["clip"]) > 1e-6 for ratio in ratios),
        "no ratio may be within 0.000001 of 1 - clip or 1 + clip",
        "概率比与 1 - clip、1 + clip 的差距必须大于 0.000001",
    )
