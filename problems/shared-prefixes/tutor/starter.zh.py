q = int(input())
events = [list(map(int, input().split())) for _ in range(q)]  # [1, j, m, *tokens] / [2, i]

# TODO: 对每个事件，输出复用或释放的项数，以及缓存项总数。
