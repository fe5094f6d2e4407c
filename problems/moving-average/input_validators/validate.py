from emberkit import Input, Int

with Input() as read:
    n, k = read.values(n=Int(1, 200), k=Int(1, 30))
    read.row("x", Int(-1000, 1000), n)
