from emberkit import Input, Int, Text

with Input() as read:
    n, d = read.values(n=Int(1, 50), d=Int(2, 6))
    for _ in range(n):
        fields = read.text(Text("a row", "一行数据")).rstrip().split(",")
        read.require(len(fields) == d, f"a row must have {d} fields", f"每行必须有 {d} 个字段")
        for field in filter(None, fields):
            read.parse(Text("a field that is not empty", "非空的字段"), field, Int(-1000, 1000))
