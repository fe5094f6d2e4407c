from emberkit import Input, Int, Text

with Input() as read:
    n, m, d, k = read.values(n=Int(1, 100), m=Int(1, 20), d=Int(1, 5), k=Int(1, 100))
    read.require(k <= n, "k must be at most n", "k 不能超过 n")
    for _ in range(n):
        row = read.row(Text("a sample", "训练样本"), Int(-100, 100), d + 1)
        read.check("label", row[d], Int(0, 99))
    read.matrix(Text("the queries", "查询点"), Int(-100, 100), m, d)
