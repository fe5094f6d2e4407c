n, k, budget = map(int, input().split())
widths = list(map(int, input().split()))
weights, errors = [], []
for _ in range(n):
    count, *row = map(int, input().split())
    weights.append(count)
    errors.append(row)

# TODO: print the total error and memory, then each layer's width; or -1.
