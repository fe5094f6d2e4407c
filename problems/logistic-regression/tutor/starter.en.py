n, m, d, steps = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [list(map(float, input().split())) for _ in range(n)]  # d features, then the label
queries = [list(map(float, input().split())) for _ in range(m)]

# TODO: train, print w and b, then each query's label and probability.
