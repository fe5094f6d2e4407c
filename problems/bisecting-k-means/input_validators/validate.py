from emberkit import Input, Int, Text

with Input() as read:
    n, d, k = read.values(n=Int(2, 80), d=Int(1, 4), k=Int(2, 10))
    points = read.matrix(Text("the points", "点的坐标"), Int(-100, 100), n, d)
    distinct = len(set(map(tuple, points)))
    read.require(distinct >= k, "at least k points must be distinct", "至少要有 k 个互不相同的点")
