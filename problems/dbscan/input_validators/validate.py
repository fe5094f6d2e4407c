from emberkit import Input, Int, Text

with Input() as read:
    n, d, _, _ = read.values(n=Int(1, 100), d=Int(1, 3), eps=Int(1, 1000), m=Int(1, 20))
    read.matrix(Text("the points", "点的坐标"), Int(-1000, 1000), n, d)
