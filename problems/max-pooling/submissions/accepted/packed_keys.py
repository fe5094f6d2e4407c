"""One integer holds both a value and its index, so that a plain maximum also breaks the ties."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

height, width = map(int, input().split())
kh, kw, sh, sw, ph, pw = map(int, input().split())
x = np.array([input().split() for _ in range(height)], dtype=np.int64)
keys = x * x.size + (x.size - 1 - np.arange(x.size).reshape(x.shape))
keys = np.pad(keys, ((ph, ph), (pw, pw)), constant_values=-(2**62))
keys = sliding_window_view(keys, kh, axis=0)[::sh].max(axis=2)
keys = sliding_window_view(keys, kw, axis=1)[:, ::sw].max(axis=2)
print(*keys.shape)
for row in (*(keys // x.size), *(x.size - 1 - keys % x.size)):
    print(*row)
