n = int(input())
d = list(map(int, input().split()))

in_order = sum(d[0] * d[i] * d[i + 1] for i in range(1, n))

# cost[i][j] is for the matrices from i up to but not including j, whose product is d[i] by d[j].
cost = [[0] * (n + 1) for _ in range(n + 1)]
split = {}
for length in range(2, n + 1):
    for i in range(n - length + 1):
        j = i + length
        options = [cost[i][k] + cost[k][j] + d[i] * d[k] * d[j] for k in range(i + 1, j)]
        cheapest = min(options)
        cost[i][j] = cheapest
        split[i, j] = i + 1 + options.index(cheapest)
least = cost[0][n]


def bracketing(i, j):
    if j == i + 1:
        return f"A{j}"
    k = split[i, j]
    return f"({bracketing(i, k)}{bracketing(k, j)})"


print(in_order)
print(least)
print(bracketing(0, n))
