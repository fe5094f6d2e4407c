def read_row():
    return list(map(float, input().split()))


*sizes, decay = read_row()
n, d, h, c = map(int, sizes)
x = [read_row() for _ in range(n)]
labels = list(map(int, input().split()))
w1, b1 = [read_row() for _ in range(d)], read_row()
w2, b2 = [read_row() for _ in range(h)], read_row()

# TODO: print the loss, then the gradients of w1, b1, w2 and b2.
