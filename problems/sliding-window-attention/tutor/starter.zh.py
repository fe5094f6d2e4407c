n, d, w, g = map(int, input().split())
q, k, v = ([list(map(float, input().split())) for _ in range(n)] for _ in range(3))

# TODO: 对每个位置，在它能看到的位置上计算注意力，保留 4 位小数。
