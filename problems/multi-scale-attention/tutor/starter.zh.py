import sys

tokens = iter(sys.stdin.read().split())


def read_ints(count):
    return [int(next(tokens)) for _ in range(count)]


def read_matrix(rows, columns):
    return [[float(next(tokens)) for _ in range(columns)] for _ in range(rows)]


def read_layer(outputs, inputs):
    weights = read_matrix(outputs, inputs)
    biases = [float(next(tokens)) for _ in range(outputs)]
    return weights, biases


mode = int(next(tokens))
if mode == 1:
    B, L, D = read_ints(3)
    samples = [read_matrix(L, D) for _ in range(B)]
    fine_weights, fine_biases = read_layer(D, 2 * D)
    coarse_weights, coarse_biases = read_layer(D, 4 * D)
    gate_weights, gate_biases = read_layer(2, 2 * D)

    # TODO: 输出每个样本的 L + 1 行融合结果。
else:
    B, L, D, V = read_ints(4)
    sentences = [read_ints(L) for _ in range(B)]
    embedding = read_matrix(V, D)
    fine_weights, fine_biases = read_layer(D, 2 * D)
    gate_weights, gate_biases = read_layer(2, 2 * D)
    location_weights, location_biases = read_layer(2, D)
    action_weights, action_biases = read_layer(2, D)

    # TODO: 对每个句子，输出 L + 1 行融合结果，再输出地点和动作两行。
