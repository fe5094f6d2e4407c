from emberkit import Input, Int, Text

with Input() as read:
    n, k, _ = read.values(n=Int(1, 40), k=Int(1, 4), M=Int(1, 4000))
    widths = read.row(Text("the widths", "位宽"), Int(1, 16), k)
    read.require(widths == sorted(set(widths)), "the widths must increase", "位宽必须严格递增")
    for _ in range(n):
        read.values(p=Int(1, 200), **{f"e{j + 1}": Int(0, 10**6) for j in range(k)})
