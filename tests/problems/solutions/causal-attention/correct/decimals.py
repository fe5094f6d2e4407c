"""Decimal arithmetic to 40 digits: a check on the answers that owes nothing to doubles."""

from decimal import Decimal, localcontext
from operator import mul

n, d = map(int, input().split())
q, k, v = ([[Decimal(word) for word in input().split()] for _ in range(n)] for _ in range(3))

with localcontext(prec=40):
    root = Decimal(d).sqrt()
    columns = list(zip(*v, strict=True))
    for i in range(n):
        exps = [(sum(map(mul, q[i], key)) / root).exp() for key in k[: i + 1]]
        total = sum(exps)
        print(*(f"{sum(map(mul, exps, column)) / total:z.4f}" for column in columns))
