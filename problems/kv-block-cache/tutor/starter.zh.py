n, block_size, capacity = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]  # (d, L)

# TODO: 对每个请求，输出需要计算的 token 数和淘汰的块数，或者 -1。
