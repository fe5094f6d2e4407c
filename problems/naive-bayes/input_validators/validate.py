from emberkit import Input, Int, Real, Text

with Input() as read:
    n, m, size, _ = read.values(n=Int(1, 60), m=Int(1, 10), V=Int(1, 12), alpha=Real(0.01, 10, places=2))
    for _ in range(n):
        row = read.row(Text("a training text", "训练文本"), Int(0, 500), size + 1)
        read.require(row[-1] <= 99, "a label must be at most 99", "标签不能超过 99")
    read.matrix(Text("the queries", "查询"), Int(0, 500), m, size)
