from emberkit import Input, Int, Text

with Input() as read:
    n, d = read.values(n=Int(2, 100), d=Int(1, 4))
    labels = set()
    for _ in range(n):
        *_, label = read.row(Text("a point and its label", "点的坐标和标签"), Int(-100, 100), d + 1)
        read.check("label", label, Int(-1, 99))
        labels.add(label)
    read.require(len(labels - {-1}) >= 2, "there must be at least two clusters", "至少要有两个簇")
