n, d, w, g = map(int, input().split())
q, k, v = ([list(map(float, input().split())) for _ in range(n)] for _ in range(3))

# TODO: attend from each position to those that it sees. Print 4 decimals.
