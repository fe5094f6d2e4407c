n = int(input())
d = list(map(int, input().split()))
cost = [[0] * n for _ in range(n)]
split = [[0] * n for _ in range(n)]
for length in range(2, n + 1):
    for i in range(n - length + 1):
        j = i + length - 1
        cost[i][j] = 10**30
        for k in range(i, j):
            c = cost[i][k] + cost[k + 1][j] + d[i] * d[k + 1] * d[j + 1]
            if c < cost[i][j]:
                cost[i][j], split[i][j] = c, k


def show(i, j):
    if i == j:
        return f"A{i + 1}"
    return f"({show(i, split[i][j])}{show(split[i][j] + 1, j)})"


print(sum(d[0] * d[i] * d[i + 1] for i in range(1, n)))
print(cost[0][n - 1])
print(show(0, n - 1))
