from emberkit import Input, Int

with Input() as read:
    n, k, _ = read.values(n=Int(1, 80), k=Int(1, 9), T=Int(1, 10))
    read.require(k <= n, "k must be at most n", "k 不能超过 n")
    for _ in range(n):
        read.values(w=Int(1, 640), h=Int(1, 640))
