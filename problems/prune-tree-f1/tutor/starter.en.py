n, m, d = map(int, input().split())
# nodes[number] = (left, right, feature, threshold, label)
nodes = {number: tuple(map(int, input().split())) for number in range(1, n + 1)}
samples = [list(map(int, input().split())) for _ in range(m)]

# TODO: print the largest F1, and the fewest leaves that reach it.
