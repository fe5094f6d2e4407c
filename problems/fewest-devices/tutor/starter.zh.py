n, percent, target = map(int, input().split())
bursts = [tuple(map(int, input().split())) for _ in range(n)]  # (a, c, t)

# TODO: 输出最少的卡数和此时的百分位延迟，或者 -1。
