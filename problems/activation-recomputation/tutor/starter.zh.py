n, budget = map(int, input().split())
sizes = list(map(int, input().split()))
times = list(map(int, input().split()))

# TODO: 输出最小的额外耗时、方案和它的峰值；无解时输出 -1。
