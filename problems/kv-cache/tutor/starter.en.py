def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    """x: (T, D), cache_k and cache_v: (G, P, d) or None, wq and wo: (D, D), wk and wv: (D, G * d).

    Returns y: (T, D), and the new cache_k and cache_v: (G, min(window, P + T), d).
    """
