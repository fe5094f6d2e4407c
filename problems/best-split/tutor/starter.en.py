n, d, least = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]  # d features, then the label

# TODO: print the best split's feature, threshold and gain, or -1.
