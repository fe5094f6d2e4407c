n, m = map(int, input().split())
times = list(map(int, input().split()))
edges = [tuple(map(int, input().split())) for _ in range(m)]

# TODO: 输出总耗时、关键路径和各算子的松弛时间；有环时输出 -1。
