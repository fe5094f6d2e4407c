header = input().split()
n, m, d = map(int, header[:3])
penalty = float(header[3])
rows = [list(map(float, input().split())) for _ in range(n)]
queries = [list(map(float, input().split())) for _ in range(m)]


def solve(system):
    """Solves an augmented matrix by elimination. A positive definite one needs no row swaps."""
    for i in range(len(system)):
        pivot = [value / system[i][i] for value in system[i]]
        system = [[value - row[i] * p for value, p in zip(row, pivot, strict=True)] for row in system]
        system[i] = pivot
    return [row[-1] for row in system]


# With y as a last column, one product gives both sides of the normal equations.
table = [[*row[:d], 1.0, row[d]] for row in rows]
equations = [[sum(row[i] * row[j] for row in table) for j in range(d + 2)] for i in range(d + 1)]
for i in range(d):
    equations[i][i] += penalty
*w, b = solve(equations)

print(*(f"{value:.4f}" for value in [*w, b]))
for query in queries:
    print(f"{sum(w[j] * query[j] for j in range(d)) + b:.4f}")
