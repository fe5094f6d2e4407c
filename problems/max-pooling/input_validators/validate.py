from emberkit import Input, Int

with Input() as read:
    size, padding = Int(1, 160), Int(0, 80)
    height, width = read.values(H=size, W=size)
    kh, kw, _, _, ph, pw = read.values(Kh=size, Kw=size, Sh=size, Sw=size, Ph=padding, Pw=padding)
    read.require(
        2 * ph <= kh and 2 * pw <= kw, "the padding must be at most half the window", "填充不能超过窗口的一半"
    )
    read.require(
        kh <= height + 2 * ph and kw <= width + 2 * pw,
        "the window must fit in the padded map",
        "窗口不能大于填充后的特征图",
    )
    read.matrix("X", Int(-(10**9), 10**9), height, width)
