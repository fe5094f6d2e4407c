n, d, k, rounds = map(int, input().split())
points = [list(map(int, input().split())) for _ in range(n)]

# TODO: run the rounds, then print the k centres and each point's cluster.
