header = input().split()
n, m, d = map(int, header[:3])
penalty = float(header[3])
rows = [list(map(float, input().split())) for _ in range(n)]  # d 个特征，然后是目标值
queries = [list(map(float, input().split())) for _ in range(m)]

# TODO: 求出 w 和 b 并输出，再输出每个查询点的预测值。
