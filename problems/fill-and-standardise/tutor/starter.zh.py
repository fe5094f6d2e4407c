n, d = map(int, input().split())
rows = [[int(field) if field else None for field in input().strip().split(",")] for _ in range(n)]

# TODO: rows 中的 None 表示缺失。逐列填充、标准化，再按行输出。
