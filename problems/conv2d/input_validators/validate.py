from emberkit import Input, Int

VALUE = Int(-255, 255)

with Input() as read:
    c, h, w = read.values(C=Int(1, 4), H=Int(1, 16), W=Int(1, 16))
    read.matrix("X", VALUE, c * h, w)
    o, kh, kw, _, p = read.values(O=Int(1, 4), Kh=Int(1, 5), Kw=Int(1, 5), S=Int(1, 4), P=Int(0, 3))
    read.require(
        kh <= h + 2 * p and kw <= w + 2 * p,
        "the kernel must fit in the padded image",
        "卷积核不能大于补零后的图像",
    )
    read.matrix("F", VALUE, o * c * kh, kw)
    read.row("b", VALUE, o)
