n, m, d, steps = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]  # d 个特征，然后是标签
queries = [list(map(float, input().split())) for _ in range(m)]

# TODO: 训练 steps 步，输出 w 和 b，再输出每个查询点的标签和概率。
