from emberkit import Input, Int

with Input() as read:
    n, size, _ = read.values(n=Int(1, 1000), B=Int(1, 256), C=Int(1, 50000))
    blocks = 0
    for _ in range(n):
        _, length = read.values(d=Int(1, 10**9), L=Int(1, 10**6))
        blocks += length // size
        read.require(blocks <= 150000, "the sum of k must be at most 150000", "k 之和不能超过 150000")
