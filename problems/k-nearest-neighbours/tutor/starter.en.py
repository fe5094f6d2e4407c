n, m, d, k = map(int, input().split())
samples = [list(map(int, input().split())) for _ in range(n)]  # d features, then the label
queries = [list(map(int, input().split())) for _ in range(m)]

# TODO: for each query, print the predicted label and its votes.
