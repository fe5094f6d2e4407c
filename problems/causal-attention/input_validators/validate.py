from emberkit import Input, Int, Real

with Input() as read:
    n, d = read.values(n=Int(1, 128), d=Int(1, 64))
    for name in "QKV":
        read.matrix(name, Real(-100, 100), n, d)
