*sizes, alpha = input().split()
n, m, size = map(int, sizes)
alpha = float(alpha)
rows = [list(map(int, input().split())) for _ in range(n)]
queries = [list(map(int, input().split())) for _ in range(m)]

# TODO: for each query, print the predicted label and its posterior probability.
