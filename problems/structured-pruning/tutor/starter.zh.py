n, d, h, c, percent = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
b = [list(map(int, input().split())) for _ in range(c)]
samples = [list(map(int, input().split())) for _ in range(n)]

# TODO: 输出保留的神经元，再输出剪枝后每个样本的结果。
