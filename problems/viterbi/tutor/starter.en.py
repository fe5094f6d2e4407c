n, m, length = map(int, input().split())
initial = list(map(float, input().split()))
transition = [list(map(float, input().split())) for _ in range(n)]
emission = [list(map(float, input().split())) for _ in range(n)]
observed = list(map(int, input().split()))

# TODO: print the best path, then the logarithm of its probability; or -1.
