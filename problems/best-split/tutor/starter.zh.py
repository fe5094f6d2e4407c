n, d, least = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]  # d 个特征，然后是标签

# TODO: 输出最优划分的特征编号、阈值和增益，或者 -1。
