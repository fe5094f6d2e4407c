from emberkit import Input, Int

with Input() as read:
    n, m = read.values(n=Int(1, 400), m=Int(0, 1500))
    read.row("t", Int(1, 10**6), n)
    for _ in range(m):
        u, v, _ = read.values(u=Int(0, n - 1), v=Int(0, n - 1), c=Int(0, 10**6))
        read.require(u != v, "u and v must differ", "u 和 v 不能相同")
