from emberkit import Input, Int

with Input() as read:
    n, _, _ = read.values(n=Int(1, 200), P=Int(1, 100), D=Int(1, 10**12))
    total = 0
    for _ in range(n):
        total += read.values(a=Int(0, 10**9), c=Int(1, 20000), t=Int(1, 10**7))[1]
        read.require(total <= 20000, "the sum of c must be at most 20000", "c 之和不能超过 20000")
