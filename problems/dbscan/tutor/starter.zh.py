n, d, eps, least = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: 输出簇数和噪声点数，再输出每个点的簇编号。
