n, percent, target = map(int, input().split())
bursts = [tuple(map(int, input().split())) for _ in range(n)]  # (a, c, t)

# TODO: print the fewest devices and the percentile latency with them, or -1.
