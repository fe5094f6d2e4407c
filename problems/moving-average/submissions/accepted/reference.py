n, k = map(int, input().split())
x = list(map(int, input().split()))

means = []
for i in range(n):
    window = x[max(0, i - k + 1) : i + 1]
    means.append(sum(window) / len(window))
print(*(f"{mean:.4f}" for mean in means))
