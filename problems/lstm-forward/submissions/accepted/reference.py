import numpy as np


def read_matrix(rows):
    return np.array([input().split() for _ in range(rows)], dtype=float)


def sigmoid(values):
    return 1 / (1 + np.exp(-values))


steps, d, m = map(int, input().split())
w, u = read_matrix(4 * m), read_matrix(4 * m)
b = read_matrix(1)[0]
h, c = read_matrix(2)

for x in read_matrix(steps):
    z = w @ x + u @ h + b
    i, f, g, o = z.reshape(4, m)
    input_gate, forget_gate, output_gate = sigmoid(i), sigmoid(f), sigmoid(o)
    candidate = np.tanh(g)
    c = forget_gate * c + input_gate * candidate
    h = output_gate * np.tanh(c)
    print(*(f"{value:.4f}" for value in h))
print(*(f"{value:.4f}" for value in c))
