from emberkit import Input, Int, Text

with Input() as read:
    n, d, _ = read.values(n=Int(1, 60), d=Int(1, 5), m=Int(1, 30))
    for _ in range(n):
        row = read.row(Text("a sample", "样本"), Int(-1000, 1000), d + 1)
        read.check("label", row[d], Int(0, 4))
