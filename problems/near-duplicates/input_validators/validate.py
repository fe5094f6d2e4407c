from emberkit import Input, Int, Text

with Input() as read:
    n, b, r = read.values(n=Int(1, 800), b=Int(1, 4), r=Int(1, 3))
    for _ in range(n):
        quality, *_ = read.row(Text("the document", "文档"), Int(0, 10**9), 1 + b * r)
        read.require(quality <= 100, "the quality must be at most 100", "质量分不能超过 100")
