n, k, budget = map(int, input().split())
widths = list(map(int, input().split()))
weights, errors = [], []
for _ in range(n):
    count, *row = map(int, input().split())
    weights.append(count)
    errors.append(row)

# TODO: 输出总误差和总显存，再输出各层的位宽；无解时输出 -1。
