from collections import deque


def slide(items, size, stride, pad):
    count = (len(items) + 2 * pad - size) // stride + 1
    best = []
    queue = deque()
    pos = 0
    for i in range(count):
        start = i * stride - pad
        while pos < min(start + size, len(items)):
            while queue and items[queue[-1]][0] < items[pos][0]:
                queue.pop()
            queue.append(pos)
            pos += 1
        while queue[0] < start:
            queue.popleft()
        best.append(items[queue[0]])
    return best


height, width = map(int, input().split())
kh, kw, sh, sw, ph, pw = map(int, input().split())
x = [list(map(int, input().split())) for _ in range(height)]
rows = [slide([(x[r][c], r * width + c) for c in range(width)], kw, sw, pw) for r in range(height)]
columns = [slide(column, kh, sh, ph) for column in zip(*rows, strict=True)]
out = list(zip(*columns, strict=True))
print(len(out), len(out[0]))
for row in out:
    print(*[value for value, _ in row])
for row in out:
    print(*[index for _, index in row])
