from emberkit import Input, Int, Real, Text

with Input() as read:
    n, d, classes, _, _ = read.values(n=Int(1, 40), d=Int(1, 4), C=Int(2, 5), B=Int(1, 40), E=Int(1, 20))
    read.values(eta=Real(0.01, 1, places=2), **{"lambda": Real(0, 1, places=2)})
    for _ in range(n):
        *features, label = read.words(Text("a sample", "样本"), d + 1)
        for word in features:
            read.parse(Text("a feature", "特征"), word, Real(-100, 100, places=2))
        read.parse(Text("the label", "标签"), label, Int(0, classes - 1))
