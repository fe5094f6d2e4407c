from fractions import Fraction

from emberkit import Input, Int, Real

with Input() as read:
    x = read.row("x", Real(-1000, 1000, 2), Int(1, 500), sep=",")
    exact = [Fraction(str(value)) for value in x]
    scale = Fraction(max(0, *exact) - min(0, *exact) or 255, 255)
    ties = [value for value in exact if (value / scale).denominator == 2]
    read.require(
        not ties or all(float(value) == value for value in (scale, min(0, *exact), *ties)),
        "x / s may land on .5 only when binary holds x, a and s exactly",
        "只有 x、a、s 都能用二进制精确表示时，x / s 才能恰好落在 .5 上",
    )
