from emberkit import Input, Int, Real

with Input() as read:
    labels, scores = read.arguments("labels", "scores")
    (n,) = read.check("labels", labels, Int(0, 1), Int(1, 2000))
    read.check("scores", scores, Real(-1000, 1000, 4), n)
