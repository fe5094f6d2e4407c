from emberkit import Input, Int

VALUE = Int(-127, 127)

with Input() as read:
    h, w, c, p, d = read.values(H=Int(1, 24), W=Int(1, 24), C=Int(1, 3), P=Int(1, 6), D=Int(1, 8))
    read.matrix("image", Int(0, 255), h, w * c)
    read.matrix("A", VALUE, d, c * p * p)
    read.row("b", VALUE, d)
    read.row("z", VALUE, d)
    read.matrix("E", VALUE, len(range(0, h, p)) * len(range(0, w, p)) + 1, d)
