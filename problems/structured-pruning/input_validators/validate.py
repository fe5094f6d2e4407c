from emberkit import Input, Int

VALUE = Int(-100, 100)

with Input() as read:
    n, d, h, c, _ = read.values(n=Int(1, 20), d=Int(1, 10), h=Int(1, 50), c=Int(1, 10), p=Int(0, 99))
    read.matrix("A", VALUE, h, d)
    read.matrix("B", VALUE, c, h)
    read.matrix("x", VALUE, n, d)
