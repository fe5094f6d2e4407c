from emberkit import Input, Int, Real

with Input() as read:
    n, experts, k, _ = read.values(n=Int(1, 100), E=Int(1, 12), k=Int(1, 12), p=Int(1, 400))
    read.require(k <= experts, "k must be at most E", "k 不能超过 E")
    read.matrix("s", Real(-1000, 1000, 2), n, experts, sep=",")
