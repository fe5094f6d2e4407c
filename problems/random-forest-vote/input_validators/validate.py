from emberkit import Input, Int, OneOf, Real, Text

VALUE = Real(-100, 100, places=2)


def read_children(read, size, d, classes):
    kind, *words = read.words(Text("a node", "节点"), Int(3, 6))
    if read.parse(Text("a node's kind", "节点的类型"), kind, OneOf("N", "L")) == "L":
        counts = [read.parse(Text("a leaf's number", "叶子的样本数"), word, Int(0, 999)) for word in words]
        read.require(len(counts) == classes, "a leaf must have C numbers", "叶子必须有 C 个数")
        read.require(any(counts), "a leaf's numbers must not all be 0", "叶子的样本数不能全为 0")
        return []
    read.require(len(words) == 4, "an inner node must be N f t l r", "内部节点的格式必须是 N f t l r")
    read.parse("f", words[0], Int(0, d - 1))
    read.parse("t", words[1], VALUE)
    return [read.parse(Text("a child", "孩子"), word, Int(0, size - 1)) for word in words[2:]]


with Input() as read:
    count, m, d, classes = read.values(T=Int(1, 15), m=Int(1, 30), d=Int(1, 5), C=Int(2, 5))
    for _ in range(count):
        size = read.value(s=Int(1, 31))
        children = [read_children(read, size, d, classes) for _ in range(size)]
        reached = [0]
        for node in reached:
            if len(reached) <= size:
                reached.extend(children[node])
        read.require(
            sorted(reached) == list(range(size)),
            "the nodes must form one tree with the root 0",
            "这些节点必须构成一棵以节点 0 为根的树",
        )
    read.matrix(Text("the samples", "样本"), VALUE, m, d)
