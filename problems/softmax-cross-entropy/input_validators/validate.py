from emberkit import Input, Int, Real

with Input() as read:
    logits, labels = read.arguments("logits", "labels")
    n, c = read.check("logits", logits, Real(-10000, 10000, 4), Int(1, 32), Int(1, 32))
    read.check("labels", labels, Int(0, c - 1), n)
