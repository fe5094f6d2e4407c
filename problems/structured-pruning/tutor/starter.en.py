n, d, h, c, percent = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(h)]
b = [list(map(int, input().split())) for _ in range(c)]
samples = [list(map(int, input().split())) for _ in range(n)]

# TODO: print the kept neurons, then the pruned network's output for each sample.
