n, d, k, rounds = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: 迭代 rounds 轮，输出 k 个中心，再输出每个点的簇编号。
