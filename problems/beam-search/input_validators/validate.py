from emberkit import Input, Int, Text

with Input() as read:
    size, _, _ = read.values(V=Int(2, 12), B=Int(1, 8), L=Int(1, 12))
    read.matrix(Text("the scores", "得分"), Int(-1000, 0), size, size)
