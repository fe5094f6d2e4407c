from emberkit import Input, Int, Real

SIZE, PIXEL, FACTOR, SHIFT = Int(1, 24), Int(0, 255), Real(-4, 4, 2), Real(-100, 100, 2)

with Input() as read:
    h, w = read.values(H=SIZE, W=SIZE)
    read.matrix("I", PIXEL, h, w)
    a, b, _ = read.values(a=FACTOR, b=FACTOR, tx=SHIFT)
    c, d, _ = read.values(c=FACTOR, d=FACTOR, ty=SHIFT)
    read.require(
        round(abs(a * d - b * c), 4) >= 0.1, "|ad - bc| must be at least 0.1", "|ad - bc| 不能小于 0.1"
    )
    read.values(**{"H'": SIZE, "W'": SIZE, "F": PIXEL})
