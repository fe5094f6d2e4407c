from emberkit import Input, Int, Real, Text

with Input() as read:
    n, m, d, _ = read.values(n=Int(1, 50), m=Int(1, 10), d=Int(1, 6), **{"lambda": Real(0.1, 100, 2)})
    for _ in range(n):
        row = read.row(Text("a sample", "训练样本"), Real(-1000, 1000, 2), d + 1)
        read.check("x", row[:d], Real(-20, 20, 2), d)
    read.matrix(Text("the queries", "查询点"), Real(-20, 20, 2), m, d)
