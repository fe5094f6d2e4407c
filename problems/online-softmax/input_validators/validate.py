from math import inf

from emberkit import Input, Int, OneOf, Real

with Input() as read:
    scores, values, sizes = read.arguments("scores", "values", "sizes")
    _, keys = read.check("scores", scores, Real(-1000, 1000, 4) | OneOf(-inf), Int(1, 8), Int(1, 32))
    read.check("values", values, Real(-10, 10, 4), keys, Int(1, 8))
    read.check("sizes", sizes, Int(1, keys), Int(1, keys))
    read.require(
        sum(sizes) == keys, "sizes must add up to the number of keys", "sizes 之和必须等于 key 的个数"
    )
