*sizes, alpha = input().split()
n, m, size = map(int, sizes)
alpha = float(alpha)
rows = [list(map(int, input().split())) for _ in range(n)]
queries = [list(map(int, input().split())) for _ in range(m)]

# TODO: 对每个查询，输出预测的标签及其后验概率。
