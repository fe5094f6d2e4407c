from emberkit import Input, Int, Real

with Input() as read:
    n = read.value(n=Int(1, 200))
    read.row("x", Real(-100, 100, places=4), n)
