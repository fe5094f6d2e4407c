def solve(system):
    """Solve an augmented, positive definite system, which needs no pivoting."""
    size = len(system)
    for i in range(size):
        for r in range(i + 1, size):
            factor = system[r][i] / system[i][i]
            for c in range(i, size + 1):
                system[r][c] -= factor * system[i][c]
    answer = [0.0] * size
    for i in reversed(range(size)):
        known = sum(system[i][c] * answer[c] for c in range(i + 1, size))
        answer[i] = (system[i][size] - known) / system[i][i]
    return answer


header = input().split()
n, m, d = map(int, header[:3])
lam = float(header[3])
rows = []
for _ in range(n):
    *x, y = map(float, input().split())
    rows.append([*x, 1.0, y])
system = [[sum(row[i] * row[j] for row in rows) for j in range(d + 2)] for i in range(d + 1)]
for j in range(d):
    system[j][j] += lam
theta = solve(system)
print(" ".join(f"{value:.4f}" for value in theta))
for _ in range(m):
    query = list(map(float, input().split()))
    prediction = theta[d] + sum(theta[j] * query[j] for j in range(d))
    print(f"{prediction:.4f}")
