n, d, k = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: split k - 1 times, with a line for each, then print each point's cluster.
