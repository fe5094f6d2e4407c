n, experts, k, percent = map(int, input().split())
logits = [list(map(float, input().split(","))) for _ in range(n)]

# TODO: choose experts, find gates and dispatch each token. Then print the loads.
