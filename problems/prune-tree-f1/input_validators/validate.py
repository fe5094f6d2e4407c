from emberkit import Input, Int, Text

with Input() as read:
    n, m, d = read.values(n=Int(1, 127), m=Int(1, 100), d=Int(1, 5))
    children = {}
    for node in range(1, n + 1):
        left, right, f, t, _ = read.values(
            l=Int(0, n), r=Int(0, n), f=Int(0, d), t=Int(-100, 100), c=Int(0, 1)
        )
        read.require(
            (left and right and f) or left == right == f == t == 0,
            "l, r and f must all be positive, or else l, r, f and t must all be 0",
            "l、r、f 必须都是正数，或者 l、r、f、t 都是 0",
        )
        children[node] = [left, right] if left else []
    reached = [1]
    for node in reached:
        reached.extend(children.pop(node, []))
    read.require(
        sorted(reached) == list(range(1, n + 1)),
        "the nodes must form one tree with root 1",
        "这些节点必须恰好构成一棵以节点 1 为根的树",
    )
    for _ in range(m):
        row = read.row(Text("a sample", "验证样本"), Int(-100, 100), d + 1)
        read.check("label", row[d], Int(0, 1))
