vocabulary, width, steps = map(int, input().split())
scores = [list(map(int, input().split())) for _ in range(vocabulary)]

# TODO: 进行束搜索，输出序列个数，以及每个序列的总分和 token。
