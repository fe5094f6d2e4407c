from emberkit import Input, Int, Real, Text

with Input() as read:
    n, m, d, _ = read.values(n=Int(1, 40), m=Int(1, 10), d=Int(1, 4), T=Int(0, 100))
    read.values(**{"eta": Real(0.01, 1, 2), "lambda": Real(0, 1, 2)})
    for _ in range(n):
        *features, label = read.words(Text("a sample", "训练样本"), d + 1)
        for word in features:
            read.parse(Text("a feature", "特征"), word, Real(-100, 100, 2))
        read.parse(Text("the label", "标签"), label, Int(0, 1))
    read.matrix(Text("the queries", "查询点"), Real(-100, 100, 2), m, d)
