n, d = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(n)]  # d coordinates, then the label

# TODO: print each point's silhouette, each cluster's mean, and the mean of all.
