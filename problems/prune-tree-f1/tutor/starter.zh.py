n, m, d = map(int, input().split())
# nodes[编号] = (左孩子, 右孩子, 特征, 阈值, 标签)
nodes = {number: tuple(map(int, input().split())) for number in range(1, n + 1)}
samples = [list(map(int, input().split())) for _ in range(m)]

# TODO: 输出最大的 F1，以及达到它的最少叶子数。
