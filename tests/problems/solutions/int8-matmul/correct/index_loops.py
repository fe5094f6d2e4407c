"""Explicit loops in i, k, j order, applying the scale of W before that of X."""

M, K = map(int, input().split())
X = [list(map(float, input().split())) for _ in range(M)]
K, N = map(int, input().split())
W = [list(map(float, input().split())) for _ in range(K)]


def get_scale(numbers):
    biggest = 0.0
    for number in numbers:
        biggest = max(biggest, abs(number))
    return biggest / 127.0 or 1.0


def get_level(number, s):
    r = number / s
    return min(max(round(r), -127), 127)


sx = [get_scale(X[i]) for i in range(M)]
sw = [get_scale([W[k][j] for k in range(K)]) for j in range(N)]
QW = [[get_level(W[k][j], sw[j]) for j in range(N)] for k in range(K)]

for i in range(M):
    acc = [0] * N
    for k in range(K):
        q = get_level(X[i][k], sx[i])
        for j in range(N):
            acc[j] += q * QW[k][j]
    print(*[format(acc[j] * sw[j] * sx[i], ".2f") for j in range(N)])
