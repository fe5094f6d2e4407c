from emberkit import Input, Int, Real

VALUE = Real(-10, 10, 1)

with Input() as read:
    n, d, heads, groups, e = read.values(n=Int(1, 16), d=Int(1, 8), H=Int(1, 6), G=Int(1, 6), e=Int(1, 4))
    read.require(heads % groups == 0, "H must be a multiple of G", "H 必须是 G 的倍数")
    read.row("m", Int(0, 1), n)
    read.matrix("X", VALUE, n, d)
    read.matrix("W_Q", VALUE, d, heads * e)
    read.matrix("W_K", VALUE, d, groups * e)
    read.matrix("W_V", VALUE, d, groups * e)
    read.matrix("W_O", VALUE, heads * e, d)
