from emberkit import Input, Int, Text

with Input() as read:
    n, d, k, _ = read.values(n=Int(1, 60), d=Int(1, 4), k=Int(1, 6), T=Int(1, 15))
    read.require(k <= n, "k must be at most n", "k 不能超过 n")
    read.matrix(Text("the points", "点的坐标"), Int(-100, 100), n, d)
