n, m, d, k = map(int, input().split())
samples = [list(map(int, input().split())) for _ in range(n)]  # d 个特征，然后是标签
queries = [list(map(int, input().split())) for _ in range(m)]

# TODO: 对每个查询点，输出预测的标签和它的票数。
