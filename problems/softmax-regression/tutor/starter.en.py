n, d, classes, batch_size, epochs = map(int, input().split())
rate, penalty = map(float, input().split())
rows = [input().split() for _ in range(n)]
x = [list(map(float, row[:d])) for row in rows]
y = [int(row[d]) for row in rows]

# TODO: train, then print each class's weights and bias, and the loss.
