from emberkit import Input, Int

with Input() as read:
    n, _, tokens, _ = read.values(n=Int(1, 2000), B=Int(1, 64), M=Int(1, 10**7), C=Int(0, 10**7))
    for _ in range(n):
        read.values(a=Int(0, 10**9), p=Int(0, 99), l=Int(1, tokens))
