n, k = map(int, input().split())
values = [int(token) for token in input().split()]
averages = []
for i in range(n):
    window = values[max(0, i - k + 1) : i + 1]
    averages.append(sum(window) / len(window))
print(" ".join(f"{average:.4f}" for average in averages))
