def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    """x: (T, D)，cache_k 和 cache_v: (G, P, d) 或 None，wq 和 wo: (D, D)，wk 和 wv: (D, G * d)。

    返回 y: (T, D)，以及新的 cache_k 和 cache_v: (G, min(window, P + T), d)。
    """
