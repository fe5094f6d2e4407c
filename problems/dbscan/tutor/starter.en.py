n, d, eps, least = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: print the numbers of clusters and of noise points, then each point's label.
