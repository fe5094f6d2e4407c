from emberkit import Input, Int, Real

VALUE = Real(-10, 10, 4)

with Input() as read:
    x, cache_k, cache_v, wq, wk, wv, wo, heads, window = read.arguments(
        "x", "cache_k", "cache_v", "wq", "wk", "wv", "wo", "heads", "window"
    )
    _, width = read.check("x", x, VALUE, Int(1, 16), Int(1, 16))
    read.check("heads", heads, Int(1, width))
    read.check("window", window, Int(1, 32))
    read.require(width % heads == 0, "heads must divide D", "D 必须是 heads 的倍数")
    d = width // heads
    read.check("wq", wq, VALUE, width, width)
    read.check("wo", wo, VALUE, width, width)
    _, columns = read.check("wk", wk, VALUE, width, Int(1, width))
    read.check("wv", wv, VALUE, width, columns)
    read.require(
        columns % d == 0 and width % columns == 0,
        "wk must have G * d columns, where G divides heads",
        "wk 必须有 G * d 列，且 heads 是 G 的倍数",
    )
    if cache_k is not None or cache_v is not None:
        shape = read.check("cache_k", cache_k, VALUE, columns // d, Int(1, window), d)
        read.check("cache_v", cache_v, VALUE, *shape)
