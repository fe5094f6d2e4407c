from itertools import accumulate
from math import exp

from emberkit import Input, Int, Real

with Input() as read:
    logits, temperature, k, p = read.arguments("logits", "temperature", "k", "p")
    read.check("logits", logits, Real(-20, 20, 4), Int(1, 200))
    read.check("temperature", temperature, Real(0.1, 10, 4))
    read.check("k", k, Int(0, 1000))
    read.check("p", p, Real(0.0001, 1, 4))
    sums = list(accumulate(exp(z / temperature) for z in sorted(logits, reverse=True)[: k or None]))
    read.require(
        p == 1 or all(abs(each / sums[-1] - p) > 1e-6 for each in sums),
        "no prefix sum of the probabilities may be within 1e-6 of p",
        "概率的前缀和与 p 之差的绝对值必须大于 1e-6",
    )
