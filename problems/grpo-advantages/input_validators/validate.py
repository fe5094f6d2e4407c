from emberkit import Input, Int, Real

with Input() as read:
    rewards, groups, eps = read.arguments("rewards", "groups", "eps")
    (n,) = read.check("rewards", rewards, Real(-10, 10, 4), Int(1, 200))
    read.check("groups", groups, Int(0, 1000), n)
    read.check("eps", eps, Real(1e-6, 1, 6))
