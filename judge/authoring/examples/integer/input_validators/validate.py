from emberkit import Input, Int

with Input() as read:
    n = read.value(n=Int(1, 1000))
    read.row("a", Int(-(10**9), 10**9), n)
