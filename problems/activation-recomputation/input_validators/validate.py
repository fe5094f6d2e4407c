from emberkit import Input, Int

with Input() as read:
    n, _ = read.values(n=Int(1, 50), M=Int(1, 1000))
    read.row("a", Int(1, 100), n)
    read.row("t", Int(1, 10**6), n)
