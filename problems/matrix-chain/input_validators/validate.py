from emberkit import Input, Int

with Input() as read:
    n = read.value(n=Int(1, 100))
    read.row("d", Int(1, 10**5), n + 1)
