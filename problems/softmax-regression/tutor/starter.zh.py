n, d, classes, batch_size, epochs = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [input().split() for _ in range(n)]
x = [list(map(float, row[:d])) for row in rows]
y = [int(row[d]) for row in rows]

# TODO: 训练模型，输出每个类别的权重和偏置，再输出损失。
