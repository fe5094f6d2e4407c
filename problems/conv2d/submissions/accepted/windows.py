import sys

import numpy as np

data = np.array(sys.stdin.read().split(), dtype=np.int64)
c, h, w = data[:3]
x, (o, kh, kw, s, p), rest = np.split(data[3:], [c * h * w, c * h * w + 5])
padded = np.pad(x.reshape(c, h, w), ((0, 0), (p, p), (p, p)))
windows = np.lib.stride_tricks.sliding_window_view(padded, (kh, kw), axis=(1, 2))[:, ::s, ::s]
y = np.einsum("cijuv,ocuv->oij", windows, rest[:-o].reshape(o, c, kh, kw)) + rest[-o:, None, None]
print(*y.shape[1:])
np.savetxt(sys.stdout, np.vstack(y), fmt="%d")
