from emberkit import Input, Int, OneOf, Real

with Input() as read:
    x, positions, base, interleaved = read.arguments("x", "positions", "base", "interleaved")
    _, tokens, d = read.check("x", x, Real(-5, 5, 4), Int(1, 4), Int(1, 16), Int(2, 32))
    read.require(d % 2 == 0, "d must be even", "d 必须是偶数")
    read.check("positions", positions, Int(0, 200), tokens)
    read.check("base", base, Int(2, 1000000))
    read.check("interleaved", interleaved, OneOf(True, False))
