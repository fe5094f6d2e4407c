header = input().split()
n, m, d = map(int, header[:3])
penalty = float(header[3])
rows = [list(map(float, input().split())) for _ in range(n)]  # d features, then the target
queries = [list(map(float, input().split())) for _ in range(m)]

# TODO: find and print w and b, then each query's prediction.
