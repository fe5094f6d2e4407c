import numpy as np

count, m, d, classes = map(int, input().split())
trees = [[input().split() for _ in range(int(input()))] for _ in range(count)]
x = np.array([input().split() for _ in range(m)], dtype=float)
votes = np.zeros((m, classes), dtype=int)


def send(tree, node, arrived):
    kind, *values = tree[node]
    if kind == "L":
        votes[arrived, np.array(values, dtype=int).argmax()] += 1
        return
    is_above = x[:, int(values[0])] > float(values[1])
    send(tree, int(values[2]), arrived & ~is_above)
    send(tree, int(values[3]), arrived & is_above)


for tree in trees:
    send(tree, 0, np.ones(m, dtype=bool))
for row in votes:
    print(row.argmax(), *row)
