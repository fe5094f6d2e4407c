import numpy as np


def read_matrix(rows):
    return np.array([input().split() for _ in range(rows)], dtype=float)


n, d, heads, groups, e = map(int, input().split())
is_real = read_matrix(1) == 1
x = read_matrix(n)
wq, wk, wv = read_matrix(d), read_matrix(d), read_matrix(d)
wo = read_matrix(heads * e)


def split_heads(rows):
    return rows.reshape(n, -1, e).transpose(1, 0, 2)


q, k, v = split_heads(x @ wq), split_heads(x @ wk), split_heads(x @ wv)
shared = np.arange(heads) // (heads // groups)
scores = q @ k[shared].transpose(0, 2, 1) / np.sqrt(e)

# A row that sees nothing has no softmax, and keeps weights of 0.
visible = np.tri(n, dtype=bool) & is_real
seeing = visible.any(axis=1)
masked = np.where(visible, scores, -np.inf)[:, seeing]
exps = np.exp(masked - masked.max(axis=2, keepdims=True))
weights = np.zeros((heads, n, n))
weights[:, seeing] = exps / exps.sum(axis=2, keepdims=True)

joined = (weights @ v[shared]).transpose(1, 0, 2).reshape(n, heads * e)
y = joined @ wo
for row in y:
    print(*(f"{value:.4f}" for value in row))
