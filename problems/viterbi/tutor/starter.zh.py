n, m, length = map(int, input().split())
initial = list(map(float, input().split()))
transition = [list(map(float, input().split())) for _ in range(n)]
emission = [list(map(float, input().split())) for _ in range(n)]
observed = list(map(int, input().split()))

# TODO: 输出最优路径，再输出其概率的对数；无解时输出 -1。
