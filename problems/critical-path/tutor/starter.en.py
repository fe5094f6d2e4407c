n, m = map(int, input().split())
times = list(map(int, input().split()))
edges = [tuple(map(int, input().split())) for _ in range(m)]

# TODO: print the total time, the critical path and the slacks; or -1.
