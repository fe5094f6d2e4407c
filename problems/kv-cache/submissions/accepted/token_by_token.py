from collections import deque

import numpy as np


def decode(x, cache_k, cache_v, wq, wk, wv, wo, heads, window):
    d = x.shape[1] // heads
    groups = wk.shape[1] // d
    keys, values = (
        deque([] if cache is None else cache.swapaxes(0, 1), maxlen=window) for cache in (cache_k, cache_v)
    )
    y = []
    for token in x:
        keys.append((token @ wk).reshape(groups, d))
        values.append((token @ wv).reshape(groups, d))
        merged = []
        for head, query in enumerate((token @ wq).reshape(heads, d)):
            group = head * groups // heads
            scores = np.array([query @ key[group] for key in keys]) * d**-0.5
            weights = np.exp(scores - np.logaddexp.reduce(scores))
            merged.extend(weights @ [value[group] for value in values])
        y.append(merged @ wo)
    return y, np.stack(keys, axis=1), np.stack(values, axis=1)
