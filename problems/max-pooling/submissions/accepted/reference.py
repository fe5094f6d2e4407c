from collections import deque

height, width = map(int, input().split())
kh, kw, sh, sw, ph, pw = map(int, input().split())
x = [list(map(int, input().split())) for _ in range(height)]


def pool_line(line, size, stride, padding):
    """Returns the first greatest of the (value, index) cells in each window."""
    queue, entered, chosen = deque(), 0, []
    for start in range(-padding, len(line) + padding - size + 1, stride):
        while entered < min(start + size, len(line)):
            while queue and line[queue[-1]][0] < line[entered][0]:
                queue.pop()
            queue.append(entered)
            entered += 1
        while queue[0] < start:
            queue.popleft()
        chosen.append(line[queue[0]])
    return chosen


def transposed(matrix):
    return list(zip(*matrix, strict=True))


cells = [[(x[r][c], r * width + c) for c in range(width)] for r in range(height)]
across = [pool_line(row, kw, sw, pw) for row in cells]
pooled = transposed([pool_line(column, kh, sh, ph) for column in transposed(across)])
values = [[value for value, _ in row] for row in pooled]
indices = [[index for _, index in row] for row in pooled]

print(len(pooled), len(pooled[0]))
for row in values + indices:
    print(*row)
