import math

from emberkit import Input, Int, Real

VALUE = Real(-10, 10, 4)

with Input() as read:
    images, texts, log_scale = read.arguments("images", "texts", "log_scale")
    shape = read.check("images", images, VALUE, Int(1, 12), Int(1, 12))
    read.check("texts", texts, VALUE, *shape)
    read.check("log_scale", log_scale, Real(0, 7, 4))
    shortest = min(math.hypot(*row) for row in images + texts)
    read.require(round(shortest, 9) >= 0.1, "every row's norm must be at least 0.1", "每一行的范数至少是 0.1")
