import math


def read_row():
    return list(map(float, input().split()))


*sizes, decay = read_row()
n, d, h, c = map(int, sizes)
x = [read_row() for _ in range(n)]
labels = list(map(int, input().split()))
w1, b1 = [read_row() for _ in range(d)], read_row()
w2, b2 = [read_row() for _ in range(h)], read_row()


def linear(inputs, weights, biases):
    return [bias + sum(v * weights[j][k] for j, v in enumerate(inputs)) for k, bias in enumerate(biases)]


def accumulate(weight_grad, bias_grad, inputs, deltas):
    for k, delta in enumerate(deltas):
        bias_grad[k] += delta
        for j, value in enumerate(inputs):
            weight_grad[j][k] += value * delta


loss = decay / 2 * sum(weight**2 for row in w1 + w2 for weight in row)
dw1, dw2 = ([[decay * weight for weight in row] for row in w] for w in (w1, w2))
db1, db2 = [0.0] * h, [0.0] * c
for sample, label in zip(x, labels, strict=True):
    z = linear(sample, w1, b1)
    active = [max(value, 0.0) for value in z]
    scores = linear(active, w2, b2)
    shifted = [score - max(scores) for score in scores]
    total = sum(math.exp(score) for score in shifted)
    loss += (math.log(total) - shifted[label]) / n
    d_scores = [(math.exp(shifted[k]) / total - (k == label)) / n for k in range(c)]
    d_z = [sum(w2[j][k] * d_scores[k] for k in range(c)) if z[j] > 0 else 0.0 for j in range(h)]
    accumulate(dw2, db2, active, d_scores)
    accumulate(dw1, db1, sample, d_z)

for row in [[loss], *dw1, db1, *dw2, db2]:
    print(" ".join(f"{value:.4f}" for value in row).replace("-0.0000", "0.0000"))
